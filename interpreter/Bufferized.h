// Queries on a compiler's output that also need its source program.

#ifndef BUFSMITH_INTERPRETER_BUFFERIZED_H
#define BUFSMITH_INTERPRETER_BUFFERIZED_H

#include "interpreter/Machine.h"

namespace bufsmith {

/// Returns the symbols of `module` named `roots`, and those that they reach.
llvm::SmallVector<mlir::Operation *>
collectReachableSymbols(mlir::SymbolTableCollection &symbolTables,
                        mlir::Operation *module,
                        llvm::ArrayRef<llvm::StringRef> roots);

/// Infers the levels of the entry points of `output`, which was compiled from
/// `source`.
class LevelInference {
public:
  LevelInference(mlir::Operation *source, mlir::Operation *output);

  /// Returns the level at which to interpret the function `entryPoint`:
  /// `Compiled` if the IR shows that part of what it reaches in `source` was
  /// bufferized, whichever passes have run.
  Level inferLevel(llvm::StringRef entryPoint);

private:
  mlir::Operation *source;
  mlir::Operation *output;
  bool hasToTensor;
  mlir::SymbolTableCollection symbolTables;
};

/// Returns true if `buffer` is under `bufferization.manual_deallocation`, so
/// that not freeing it is not a leak. `source` may be null.
bool isManuallyDeallocated(const Storage &buffer, mlir::Operation *source);

/// Returns true if `buffer` is under manual deallocation, and was freed by an
/// op that `source` does not contain.
bool isFreedByCompiler(const Storage &buffer, mlir::Operation *source);

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_BUFFERIZED_H
