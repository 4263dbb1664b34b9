// Lowers a compiler's output to the LLVM dialect, with MLIR's own passes and
// with small rewrites for the ops that they do not handle.

#ifndef BUFSMITH_TARGETS_NATIVE_LOWERING_H
#define BUFSMITH_TARGETS_NATIVE_LOWERING_H

#include "targets/Target.h"

namespace bufsmith {

/// Any step may crash, so use this class in a `Sandbox`.
class Lowering {
public:
  explicit Lowering(mlir::MLIRContext &context);

  /// Bufferizes the remaining tensors of `module`, and converts its types to
  /// ones that LLVM supports. Scalable vectors get the fixed size that they
  /// have at `vectorScale`.
  llvm::Error lowerToBuffers(mlir::OwningOpRef<mlir::ModuleOp> &module,
                             int64_t vectorScale);
  /// Lowers `module`, the output of `lowerToBuffers`, to the LLVM dialect.
  llvm::Error toLLVM(mlir::OwningOpRef<mlir::ModuleOp> &module);

private:
  llvm::Error run(mlir::OwningOpRef<mlir::ModuleOp> &module,
                  llvm::StringRef pipeline);

  std::unique_ptr<Target> linked;
};

} // namespace bufsmith

#endif // BUFSMITH_TARGETS_NATIVE_LOWERING_H
