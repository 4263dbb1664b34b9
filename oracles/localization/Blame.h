// Explains a miscompilation: which op first read wrong data, and which op wrote
// it.

#ifndef BUFSMITH_ORACLES_LOCALIZATION_BLAME_H
#define BUFSMITH_ORACLES_LOCALIZATION_BLAME_H

#include "interpreter/Interpreter.h"
#include "oracles/Verdict.h"

#include "mlir/IR/BuiltinOps.h"

namespace bufsmith {

/// The program before or after the failing pass, and the options to run it
/// with.
struct ProgramVersion {
  mlir::ModuleOp module;
  RunOptions options;
};

/// Runs `invocation` on `before` and `after`, and adds notes on the first wrong
/// read to `verdict`. They point into `source`.
void explainWrongCode(Verdict &verdict, Semantics &semantics,
                      mlir::ModuleOp source, const ProgramVersion &before,
                      const ProgramVersion &after,
                      const Invocation &invocation);

/// Prints `module`, and marks the ops that have the location of one of `notes`.
Listing printListing(mlir::ModuleOp module, llvm::ArrayRef<Note> notes);

} // namespace bufsmith

#endif // BUFSMITH_ORACLES_LOCALIZATION_BLAME_H
