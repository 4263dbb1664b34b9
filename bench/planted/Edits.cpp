#include "bench/planted/Edits.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace bufsmith {

bool swapOperands(OpOperand &lhs, OpOperand &rhs) {
  Value left = lhs.get();
  lhs.set(rhs.get());
  rhs.set(left);
  return lhs.get() != left;
}

bool setToConstant(OpOperand &use, int64_t value) {
  OpBuilder builder(use.getOwner());
  use.set(arith::ConstantOp::create(
      builder, use.getOwner()->getLoc(),
      builder.getIntegerAttr(use.get().getType(), value)));
  return true;
}

Operation *getBufferOrigin(Value base) {
  if (auto metadata = base.getDefiningOp<memref::ExtractStridedMetadataOp>())
    base = metadata.getSource();
  return base.getDefiningOp();
}

bool leakBuffers(bufferization::DeallocOp op,
                 function_ref<bool(Operation *)> matches) {
  bool leaks = false;
  for (auto [buffer, condition] :
       llvm::zip(op.getMemrefs(), op.getConditionsMutable()))
    if (Operation *origin = getBufferOrigin(buffer); origin && matches(origin))
      leaks = setToConstant(condition, 0);
  return leaks;
}

} // namespace bufsmith
