// Oracle: each `alloc_tensor` that names a memory space is allocated in it.

#include "oracles/Oracle.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using llvm::formatv;

namespace bufsmith {

std::optional<Verdict> checkMemorySpaces(StageOutput &stage) {
  // Passes after bufferization may move a buffer on purpose.
  if (!isBufferizer(stage.passes.back()) &&
      !llvm::all_of(stage.passes, keepsSourceLevel))
    return std::nullopt;
  llvm::SmallMapVector<Location, Attribute, 4> requested;
  stage.source.walk([&](bufferization::AllocTensorOp op) {
    if (Attribute space = op.getMemorySpaceAttr())
      requested[op.getLoc()] = space;
  });
  if (requested.empty())
    return std::nullopt;
  // Other allocations may share the location, so one in the space is enough.
  DenseMap<Location, Type> misplaced;
  stage.output.walk([&](Operation *op) {
    Attribute space = requested.lookup(op->getLoc());
    if (!space || !isa<memref::AllocOp, bufferization::AllocTensorOp>(op))
      return;
    auto buffer = dyn_cast<MemRefType>(op->getResult(0).getType());
    if (buffer
            ? MemRefType(MemRefType::Builder(buffer).setMemorySpace(space)) ==
                  buffer
            : cast<bufferization::AllocTensorOp>(op).getMemorySpaceAttr() ==
                  space)
      requested.erase(op->getLoc());
    else
      misplaced[op->getLoc()] = op->getResult(0).getType();
  });
  for (auto [location, space] : requested)
    if (Type type = misplaced.lookup(location))
      return makeFinding(
          FailureKind::Memory, "wrong memory space",
          formatv("an alloc_tensor in memory space {0} is allocated as {1}{2}",
                  space, type,
                  isa<TensorType>(type) ? ", without that space" : ""),
          location);
  return std::nullopt;
}

} // namespace bufsmith
