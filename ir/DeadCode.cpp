#include "ir/DeadCode.h"

#include "ir/Queries.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

namespace bufsmith {

/// Whether `op`, apart from the ops in it, writes or frees memory, or may.
static bool mayHaveOwnEffect(Operation *op) {
  if (op->hasTrait<OpTrait::IsTerminator>() ||
      isa<func::FuncOp, tensor::ParallelInsertSliceOp>(op) ||
      (op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() &&
       !isa<MemoryEffectOpInterface>(op)))
    return false;
  // An op that works on tensors and on buffers may declare the effects of both.
  if (isa<MemoryEffectOpInterface>(op) &&
      llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>) &&
      llvm::none_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>))
    return false;
  return !isa<MemoryEffectOpInterface>(op) ||
         hasEffect<MemoryEffects::Write>(op) ||
         hasEffect<MemoryEffects::Free>(op);
}

/// Whether `root` or a function that it calls may have an effect. `visited`
/// holds the callees that need no further visit.
static bool mayHaveEffect(Operation *root,
                          SmallPtrSetImpl<Operation *> &visited) {
  return containsOp(root, [&](Operation *op) {
    auto call = dyn_cast<func::CallOp>(op);
    if (!call)
      return mayHaveOwnEffect(op);
    auto callee = SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
        op, call.getCalleeAttr());
    return callee.isExternal() ||
           (visited.insert(callee).second && mayHaveEffect(callee, visited));
  });
}

bool eraseDeadCode(ModuleOp module) {
  bool hasErased = false;
  module.walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    SmallPtrSet<Operation *, 4> visited;
    if (!op->use_empty() || op->mightHaveTrait<OpTrait::IsTerminator>() ||
        !op->getParentOfType<func::FuncOp>() ||
        isa<scf::InParallelOp, vector::MaskOp>(op->getParentOp()) ||
        mayHaveEffect(op, visited))
      return;
    op->erase();
    hasErased = true;
  });
  // The operands of an erased op may be in a block that was visited earlier.
  if (hasErased)
    eraseDeadCode(module);
  return hasErased;
}

} // namespace bufsmith
