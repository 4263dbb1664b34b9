#include "reducers/Boilerplate.h"

#include "ir/TestCase.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;

namespace bufsmith {

bool isBoilerplateOp(Operation *op) {
  static const llvm::StringSet<> boilerplateNames{
      "tensor.empty",   "tensor.from_elements", "tensor.splat", "tensor.insert",
      "tensor.extract", "tensor.dim",           "linalg.fill",  "memref.alloc",
      "memref.load",    "memref.store",         "memref.copy",  "affine.store"};
  auto isShaped = [](Type type) {
    return isa<TensorType, BaseMemRefType>(type);
  };
  if (op->getNumSuccessors() > 0)
    return false;
  // On buffers, passes see no more of a linalg op than what it reads and
  // writes.
  if (auto structured = dyn_cast<linalg::LinalgOp>(op);
      structured && structured.hasPureBufferSemantics() &&
      llvm::all_of(
          structured.getBlock()->getOperations(), [](Operation &inner) {
            return isBoilerplateOp(&inner) && !isa<linalg::IndexOp>(inner);
          }))
    return true;
  return !countsTowardsSize(op) ||
         boilerplateNames.contains(op->getName().getStringRef()) ||
         (op->getNumRegions() == 0 && !isa<CallOpInterface>(op) &&
          llvm::none_of(op->getOperandTypes(), isShaped) &&
          llvm::none_of(op->getResultTypes(), isShaped));
}

} // namespace bufsmith
