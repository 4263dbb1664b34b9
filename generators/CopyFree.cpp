#include "generators/CopyFree.h"

#include "ir/Queries.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

using namespace mlir;

namespace bufsmith {
namespace {

/// Follows destination-passing chains, and records the tensors that it visits.
class ChainWalker {
public:
  bool coversAllValues(func::FuncOp function) {
    for (BlockArgument argument : function.getArguments()) {
      if (!isa<TensorType>(argument.getType()) || isOnlyRead(argument))
        continue;
      OpOperand *lastUse = followUses(argument, &function.front());
      if (!lastUse || !isa<func::ReturnOp>(lastUse->getOwner()) ||
          function.getArgAttr(argument.getArgNumber(),
                              "bufferization.writable"))
        return false;
    }
    auto isCovered = [&](Value value) {
      return !isa<TensorType, BaseMemRefType>(value.getType()) ||
             visited.contains(value);
    };
    return !containsOp(function, [&](Operation *op) {
      return !llvm::all_of(op->getResults(), isCovered);
    });
  }

private:
  static bool isOnlyRead(Value tensor) {
    return llvm::all_of(tensor.getUses(), [](OpOperand &use) {
      auto op = dyn_cast<DestinationStyleOpInterface>(use.getOwner());
      return isa<tensor::ExtractOp, tensor::DimOp>(use.getOwner()) ||
             (op && op.isDpsInput(&use) && !isa<tensor::InsertSliceOp>(op));
    });
  }

  /// Whether `use` is an input that is also the destination, of an op that
  /// reads each element just before it writes that element.
  static bool isReadInPlace(OpOperand &use) {
    auto op = dyn_cast<linalg::LinalgOp>(use.getOwner());
    return op && op.isDpsInput(&use) && op.getNumDpsInits() == 1 &&
           op.getDpsInitOperand(0)->get() == use.get() &&
           op.getNumReductionLoops() == 0 &&
           op.getMatchingIndexingMap(&use).isIdentity() &&
           op.getMatchingIndexingMap(op.getDpsInitOperand(0)).isIdentity();
  }

  /// Returns the uses of `tensor` nested in `block`, except in-place reads.
  static SmallVector<OpOperand *, 2> getUsesInBlock(Value tensor,
                                                    Block *block) {
    SmallVector<OpOperand *, 2> uses;
    for (OpOperand &use : tensor.getUses())
      if (block->findAncestorOpInBlock(*use.getOwner()) && !isReadInPlace(use))
        uses.push_back(&use);
    return uses;
  }

  /// Returns the use at which the chain of `tensor` leaves `block` or is
  /// inserted into another tensor, or null if the chain is not copy-free.
  OpOperand *followUses(Value tensor, Block *block) {
    while (tensor) {
      visited.insert(tensor);
      SmallVector<OpOperand *, 2> uses = getUsesInBlock(tensor, block);
      if (uses.empty())
        return nullptr;
      Operation *user = uses.front()->getOwner();
      Operation *ancestor = block->findAncestorOpInBlock(*user);
      if (auto branch = dyn_cast<scf::IfOp>(ancestor)) {
        tensor = followBranch(tensor, branch, uses);
      } else if (uses.size() == 2) {
        OpOperand *reinsertion = followTile(uses, block);
        if (reinsertion && reinsertion->getOwner()->getNumResults() == 0)
          return reinsertion;
        tensor = reinsertion ? reinsertion->getOwner()->getResult(0) : Value();
      } else if (uses.size() != 1 ||
                 (user != ancestor &&
                  !isa<tensor::ParallelInsertSliceOp>(user))) {
        return nullptr;
      } else if (Value next = followOp(*uses.front())) {
        tensor = next;
      } else {
        return uses.front();
      }
    }
    return nullptr;
  }

  Value followBranch(Value tensor, scf::IfOp branch,
                     ArrayRef<OpOperand *> uses) {
    if (branch.getNumResults() != 1 || llvm::any_of(uses, [&](OpOperand *use) {
          return !branch->isAncestor(use->getOwner());
        }))
      return nullptr;
    for (Block *branchBlock : {branch.thenBlock(), branch.elseBlock()}) {
      OpOperand *lastUse = followUses(tensor, branchBlock);
      if (!lastUse || lastUse->getOwner() != branchBlock->getTerminator())
        return nullptr;
    }
    return branch.getResult(0);
  }

  /// Returns the insertion's destination operand if `uses` extract a tile and
  /// reinsert it, or else null.
  OpOperand *followTile(SmallVector<OpOperand *, 2> uses, Block *block) {
    if (!isa<tensor::ExtractSliceOp>(uses[0]->getOwner()))
      std::swap(uses[0], uses[1]);
    auto extract = dyn_cast<tensor::ExtractSliceOp>(uses[0]->getOwner());
    Operation *insert = uses[1]->getOwner();
    if (!extract || extract->getBlock() != block ||
        uses[1]->getOperandNumber() != 1 ||
        !(isa<tensor::ParallelInsertSliceOp>(insert) ||
          (isa<tensor::InsertSliceOp>(insert) &&
           insert->getBlock() == block)) ||
        followUses(extract, block) != &insert->getOpOperand(0) ||
        !cast<OffsetSizeAndStrideOpInterface>(insert).isSameAs(
            extract, std::equal_to<OpFoldResult>()))
      return nullptr;
    return uses[1];
  }

  /// Returns the result whose destination is `use`, or null.
  Value followOp(OpOperand &use) {
    if (auto loop = dyn_cast<scf::ForOp>(use.getOwner())) {
      BlockArgument argument = loop.getTiedLoopRegionIterArg(&use);
      return followUses(argument, loop.getBody()) ==
                     loop.getTiedLoopYieldedValue(argument)
                 ? loop.getTiedLoopResult(&use)
                 : Value();
    }
    if (auto loop = dyn_cast<scf::ForallOp>(use.getOwner())) {
      OpOperand *lastUse =
          followUses(loop.getTiedBlockArgument(&use), loop.getBody());
      return lastUse &&
                     lastUse->getOwner()->getParentOp() == loop.getTerminator()
                 ? loop.getTiedOpResult(&use)
                 : Value();
    }
    if (auto loop = dyn_cast<scf::WhileOp>(use.getOwner())) {
      unsigned index = use.getOperandNumber();
      // The first operand of `scf.condition` is the condition.
      for (auto [body, operandOffset] :
           {std::pair{loop.getBeforeBody(), 1U}, {loop.getAfterBody(), 0U}}) {
        OpOperand *lastUse = index < body->getNumArguments()
                                 ? followUses(body->getArgument(index), body)
                                 : nullptr;
        if (!lastUse || lastUse->getOwner() != body->getTerminator() ||
            lastUse->getOperandNumber() != index + operandOffset)
          return nullptr;
      }
      return loop.getResult(index);
    }
    // Unlike a collapse, an expansion needs no copy for any buffer layout.
    if (auto expansion = dyn_cast<tensor::ExpandShapeOp>(use.getOwner()))
      return expansion;
    if (auto scatter = dyn_cast<vector::ScatterOp>(use.getOwner()))
      return scatter.getResult();
    auto op = dyn_cast<DestinationStyleOpInterface>(use.getOwner());
    if (op && op.isDpsInit(&use) && !isa<tensor::InsertSliceOp>(op))
      return op.getTiedOpResult(&use);
    return nullptr;
  }

  DenseSet<Value> visited;
};

} // namespace

bool mustBeCopyFree(ModuleOp module) {
  return module->hasAttr(kCopyFreeAttr) &&
         llvm::all_of(module.getOps<func::FuncOp>(), [](func::FuncOp function) {
           return function.getBody().hasOneBlock() &&
                  ChainWalker().coversAllValues(function);
         });
}

} // namespace bufsmith
