// Calls of functions without a body.

#ifndef BUFSMITH_INTERPRETER_DIALECTS_EXTERNALCALLS_H
#define BUFSMITH_INTERPRETER_DIALECTS_EXTERNALCALLS_H

#include "interpreter/Machine.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace bufsmith {

/// The functions of MLIR's runner libraries that are modelled.
enum class RuntimeFunction : uint8_t {
  Unknown,
  Clock,
  PrintNumber,
  PrintPunctuation,
  PrintMemref,
  PrintMemrefShape,
  VerifyMemref,
};

/// Returns which function `declaration` is, by its name and signature.
RuntimeFunction classifyDeclaration(mlir::func::FuncOp declaration);

/// Returns the declaration in the source program that corresponds to
/// `declaration`, or null if a pass added its calls or changed its values.
mlir::func::FuncOp findSourceDeclaration(Machine &machine,
                                         mlir::func::FuncOp declaration);

/// Executes the `func.call` of `declaration`. `sourceDeclaration` is the result
/// of `findSourceDeclaration`.
void runExternalCall(Step &step, mlir::func::FuncOp declaration,
                     mlir::func::FuncOp sourceDeclaration);

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_DIALECTS_EXTERNALCALLS_H
