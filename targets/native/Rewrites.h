// The steps of `Lowering` for which MLIR has no pass.

#ifndef BUFSMITH_TARGETS_NATIVE_REWRITES_H
#define BUFSMITH_TARGETS_NATIVE_REWRITES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"

namespace bufsmith {

// In a unity build, the header of the LLVM dialect declares `llvm::Type` too.
using mlir::Type;

/// Drops memory spaces, encodings and signedness, fixes the size of scalable
/// vectors, and makes each quantized type an `i64`.
void simplifyTypes(mlir::ModuleOp module, int64_t vectorScale);

/// Replaces softmax, pack, unpack and maps on tensors by simpler ops.
void decomposeLinalg(mlir::ModuleOp module);

/// Prepares the remaining tensors for a bufferization that copies before each
/// write and does not analyse across blocks, calls or globals.
void prepareRemainingTensors(mlir::ModuleOp module);

/// Rewrites `index_cast` on buffers, allocations with a layout, and the views
/// that MLIR cannot lower.
void expandBufferOps(mlir::ModuleOp module);

/// Makes the mask of each `vector.mask` an operand of the op inside it. Unlike
/// MLIR's pass it folds nothing, since a fold can extend the live range of a
/// view of a buffer.
void inlineMasks(mlir::ModuleOp module);

/// Replaces each vector access that MLIR cannot lower by one scalar access for
/// each lane.
void scalarizeVectorAccesses(mlir::ModuleOp module);

/// Expands `vector.scan`, and extends the narrow operands of `vector.contract`.
void expandVectorArithmetic(mlir::ModuleOp module);

/// Calls `rewrite` on every `Op`, with a rewriter that inserts before it.
template <typename Op, typename Rewrite>
void rewriteEach(mlir::ModuleOp module, Rewrite rewrite) {
  llvm::SmallVector<Op> ops;
  module.walk([&](Op op) { ops.push_back(op); });
  for (Op op : ops) {
    mlir::IRRewriter rewriter(op);
    rewrite(rewriter, op);
  }
}

} // namespace bufsmith

#endif // BUFSMITH_TARGETS_NATIVE_REWRITES_H
