// The IR edits that planted faults make. Each returns whether it changed the
// IR.

#ifndef BUFSMITH_BENCH_PLANTED_EDITS_H
#define BUFSMITH_BENCH_PLANTED_EDITS_H

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

namespace bufsmith {

bool swapOperands(mlir::OpOperand &lhs, mlir::OpOperand &rhs);
bool setToConstant(mlir::OpOperand &use, int64_t value);

template <typename NewOp, typename... Arguments>
bool replaceBy(mlir::Operation *op, Arguments... arguments) {
  mlir::IRRewriter(op).replaceOpWithNewOp<NewOp>(op, arguments...);
  return true;
}

/// Returns the op that defines the buffer whose base buffer, as extracted by
/// the deallocation pass, is `base`.
mlir::Operation *getBufferOrigin(mlir::Value base);

/// Stops `op` from freeing each buffer whose defining op satisfies `matches`.
bool leakBuffers(mlir::bufferization::DeallocOp op,
                 llvm::function_ref<bool(mlir::Operation *)> matches);

} // namespace bufsmith

#endif // BUFSMITH_BENCH_PLANTED_EDITS_H
