// Adds printed text and values to the trace, and formats them as MLIR's runner
// libraries do.

#ifndef BUFSMITH_INTERPRETER_DIALECTS_PRINTING_H
#define BUFSMITH_INTERPRETER_DIALECTS_PRINTING_H

#include "interpreter/Machine.h"

namespace bufsmith {

/// Appends `text` to `Trace::outline`.
void traceText(Step &step, const llvm::Twine &text);
/// Appends `data` to the trace.
void traceValue(Step &step, const llvm::Twine &description, Data data);
/// Returns the contents of the operand at `index`, for the trace.
Data observeOperand(Step &step, unsigned index);

void printText(Step &step, llvm::StringRef text);
/// Prints operand 0, a scalar or a vector. With `isUnsigned`, a signless
/// integer has no sign.
void printOperand(Step &step, bool isUnsigned = false);
/// Prints the metadata of operand 0, a tensor or buffer, and its elements if
/// `printsElements` is set.
void printShapedOperand(Step &step, bool printsElements);

void runVectorPrint(Step &step);

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_DIALECTS_PRINTING_H
