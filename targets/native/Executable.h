// JIT-compiles a module in the LLVM dialect, and provides the runtime library
// that it calls.

#ifndef BUFSMITH_TARGETS_NATIVE_EXECUTABLE_H
#define BUFSMITH_TARGETS_NATIVE_EXECUTABLE_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <string>
#include <vector>

namespace mlir {
class ExecutionEngine;
} // namespace mlir

namespace bufsmith {

/// Compiling and running may crash, so use this class in a `Sandbox`.
class Executable {
public:
  Executable();
  ~Executable();

  /// Compiles `module` without optimisation. `entries` names functions that
  /// have no arguments and no results.
  llvm::Error compile(mlir::ModuleOp module,
                      llvm::ArrayRef<std::string> entries);

  /// Calls the entry at `entryIndex`, and returns the bits of each number that
  /// it prints. New allocations are filled with a nonzero pattern, and a use
  /// after free or an invalid `free` crashes.
  std::vector<uint64_t> run(size_t entryIndex) const;

private:
  std::unique_ptr<mlir::ExecutionEngine> engine;
  std::vector<void (*)()> functions;
};

} // namespace bufsmith

#endif // BUFSMITH_TARGETS_NATIVE_EXECUTABLE_H
