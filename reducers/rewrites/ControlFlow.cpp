// Rewrites of regions and blocks.

#include "reducers/Rewrite.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace bufsmith {

/// Returns the loop operand that `argument` equals in the first iteration, or
/// null.
static Value getInitialValue(BlockArgument argument) {
  Operation *op = argument.getOwner()->getParentOp();
  if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    Value value = argument;
    if (argument.getOwner() == loop.getAfterBody())
      value = loop.getConditionOp().getArgs()[argument.getArgNumber()];
    auto first = dyn_cast<BlockArgument>(value);
    return first && first.getOwner() == loop.getBeforeBody()
               ? loop.getInits()[first.getArgNumber()]
               : Value();
  }
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  OpOperand *init = loop ? loop.getTiedLoopInit(argument) : nullptr;
  return init ? init->get() : Value();
}

/// Clones the ops of `block` before `op`, and returns the values that it
/// yields.
static SmallVector<Value> cloneBlockBefore(Operation *op, Block &block,
                                           IRMapping &mapping) {
  OpBuilder builder(op);
  for (Operation &inner : block.without_terminator())
    builder.clone(inner, mapping);
  auto remapValues = [&](ValueRange values) {
    return llvm::map_to_vector(
        values, [&](Value value) { return mapping.lookupOrDefault(value); });
  };
  auto forall = dyn_cast<scf::ForallOp>(op);
  if (!forall)
    return remapValues(block.getTerminator()->getOperands().drop_front(
        isa<scf::ConditionOp>(block.back())));
  for (auto insert : forall.getTerminator()
                         .getBody()
                         ->getOps<tensor::ParallelInsertSliceOp>())
    mapping.map(insert.getDest(),
                tensor::InsertSliceOp::create(
                    builder, insert.getLoc(),
                    mapping.lookupOrDefault(insert.getSource()),
                    mapping.lookup(insert.getDest()),
                    remapValues(insert.getOffsets()),
                    remapValues(insert.getSizes()),
                    remapValues(insert.getStrides()), insert.getStaticOffsets(),
                    insert.getStaticSizes(), insert.getStaticStrides()));
  return remapValues(forall.getRegionIterArgs());
}

static bool mapArguments(Candidate &candidate, Block &block,
                         IRMapping &mapping) {
  for (BlockArgument argument : block.getArguments()) {
    Value value = getInitialValue(argument);
    if (!value && !argument.use_empty())
      value = candidate.makeReplacement(argument, block.getParentOp());
    if (value)
      mapping.map(argument, value);
    else if (!argument.use_empty())
      return false;
  }
  return true;
}

/// Replaces an op by one of its regions: one branch, or one iteration of a
/// loop.
const Rewrite kInlineRegion{
    "inline-region",
    [](const TestCase &, Operation *op) {
      return op->hasTrait<OpTrait::IsIsolatedFromAbove>()
                 ? 0
                 : static_cast<int>(op->getNumRegions());
    },
    [](Candidate &candidate, Operation *op, int alternative) {
      Region &region = op->getRegion(alternative);
      IRMapping mapping;
      if (!region.hasOneBlock() || !region.front().mightHaveTerminator() ||
          !mapArguments(candidate, region.front(), mapping))
        return false;
      SmallVector<Value> values = cloneBlockBefore(op, region.front(), mapping);
      values.resize(op->getNumResults());
      for (auto [value, result] : llvm::zip(values, op->getResults())) {
        if (value && value.getType() == result.getType())
          continue;
        // An element-wise op's body gives one element of its result.
        auto type = dyn_cast<RankedTensorType>(result.getType());
        OpBuilder builder(op);
        if (value && type && type.getElementType() == value.getType())
          value = Candidate::convertValue(
              tensor::SplatOp::create(builder, op->getLoc(), value,
                                      type.clone(candidate.getSizes(result))),
              type, op);
        else
          value = result.use_empty() ? Value()
                                     : candidate.makeReplacement(result, op);
      }
      return Candidate::replaceOp(op, values);
    }};

/// Replaces an `scf.for` by its first two iterations.
const Rewrite kUnrollLoop{
    "unroll-loop",
    [](const TestCase &, Operation *op) -> int { return isa<scf::ForOp>(op); },
    [](Candidate &, Operation *op, int) {
      auto loop = cast<scf::ForOp>(op);
      SmallVector<Value> carried = loop.getInitArgs();
      OpBuilder builder(op);
      Value secondIndex = builder.createOrFold<arith::AddIOp>(
          op->getLoc(), loop.getLowerBound(), loop.getStep());
      for (Value index : {Value(loop.getLowerBound()), secondIndex}) {
        IRMapping mapping;
        mapping.map(loop.getInductionVar(), index);
        mapping.map(loop.getRegionIterArgs(), carried);
        carried = cloneBlockBefore(op, *loop.getBody(), mapping);
      }
      return Candidate::replaceOp(op, carried);
    }};

static void dropArgument(BlockArgument argument, Value replacement) {
  argument.replaceAllUsesWith(replacement);
  argument.getOwner()->eraseArgument(argument.getArgNumber());
}

static bool dropFromWhile(Candidate &candidate, scf::WhileOp loop,
                          unsigned index) {
  if (index >= loop.getNumResults()) {
    index -= loop.getNumResults();
    dropArgument(loop.getBeforeArguments()[index], loop.getInits()[index]);
    loop->eraseOperand(index);
    loop.getYieldOp()->eraseOperand(index);
    return true;
  }
  BlockArgument argument = loop.getAfterArguments()[index];
  Value replacement = getInitialValue(argument);
  if (!replacement)
    replacement = candidate.makeReplacement(argument, loop);
  if (!replacement)
    return false;
  dropArgument(argument, replacement);
  loop.getConditionOp()->eraseOperand(index + 1);
  return Candidate::dropResult(loop, index, replacement);
}

const Rewrite kDropCarriedValue{
    "drop-carried-value",
    [](const TestCase &, Operation *op) {
      if (!isa<scf::IfOp, scf::IndexSwitchOp, scf::ExecuteRegionOp, scf::ForOp,
               scf::ForallOp, scf::WhileOp, affine::AffineForOp,
               affine::AffineIfOp, memref::AllocaScopeOp, shape::AssumingOp>(
              op))
        return 0;
      return static_cast<int>(op->getNumResults() + (isa<scf::WhileOp>(op)
                                                         ? op->getNumOperands()
                                                         : 0));
    },
    [](Candidate &candidate, Operation *op, int alternative) {
      if (auto loop = dyn_cast<scf::WhileOp>(op))
        return dropFromWhile(candidate, loop, alternative);
      Value replacement;
      if (auto loop = dyn_cast<LoopLikeOpInterface>(op)) {
        BlockArgument argument = loop.getRegionIterArgs()[alternative];
        replacement = loop.getInits()[alternative];
        for (OpOperand &use : llvm::make_early_inc_range(argument.getUses()))
          if (isa<tensor::ParallelInsertSliceOp>(use.getOwner()) &&
              use.getOperandNumber() == 1) {
            if (use.getOwner()->getOperand(0) == argument)
              return false;
            use.getOwner()->erase();
          }
        dropArgument(argument, replacement);
        if (auto forall = dyn_cast<scf::ForallOp>(op))
          forall.getOutputsMutable().erase(alternative);
        else if (auto affine = dyn_cast<affine::AffineForOp>(op))
          affine.getInitsMutable().erase(alternative);
        else
          cast<scf::ForOp>(op).getInitArgsMutable().erase(alternative);
      } else if (!op->getResult(alternative).use_empty()) {
        replacement = candidate.makeReplacement(op->getResult(alternative), op);
      }
      for (Region &region : op->getRegions())
        for (Block &block : region)
          if (block.back().hasTrait<OpTrait::ReturnLike>())
            block.back().eraseOperand(alternative);
      return Candidate::dropResult(op, alternative, replacement);
    }};

const Rewrite kTakeBranch{
    "take-branch",
    [](const TestCase &, Operation *op) {
      return isa<BranchOpInterface>(op)
                 ? static_cast<int>(op->getNumSuccessors())
                 : 0;
    },
    [](Candidate &, Operation *op, int alternative) {
      IRRewriter rewriter(op);
      Block *block = op->getBlock();
      Block *next = op->getSuccessor(alternative);
      SmallVector<Value> values = cast<BranchOpInterface>(op)
                                      .getSuccessorOperands(alternative)
                                      .getForwardedOperands();
      auto jump = rewriter.replaceOpWithNewOp<cf::BranchOp>(op, next, values);
      if (next != block && next->getSinglePredecessor()) {
        jump.erase();
        rewriter.mergeBlocks(next, block, values);
      }
      (void)eraseUnreachableBlocks(rewriter, *block->getParent());
      return true;
    }};

const Rewrite kEraseDeadBlocks{
    "erase-dead-blocks",
    [](const TestCase &, Operation *op) { return countIfModule(op, 1); },
    [](Candidate &, Operation *op, int) {
      IRRewriter rewriter(op->getContext());
      return succeeded(eraseUnreachableBlocks(rewriter, op->getRegions()));
    }};

/// Applies at a block's terminator. Replaces a block argument by the operand of
/// one predecessor, or by a new value.
const Rewrite kDropBlockArgument{
    "drop-block-argument",
    [](const TestCase &, Operation *op) {
      Block *block = op->getBlock();
      return block && op == &block->back() && !block->isEntryBlock()
                 ? 2 * static_cast<int>(block->getNumArguments())
                 : 0;
    },
    [](Candidate &candidate, Operation *op, int alternative) {
      Block *block = op->getBlock();
      BlockArgument argument = block->getArgument(alternative / 2);
      Value replacement;
      for (BlockOperand &edge : block->getUses()) {
        auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
        if (!branch)
          return false;
        SuccessorOperands operands =
            branch.getSuccessorOperands(edge.getOperandNumber());
        replacement = operands[alternative / 2];
        operands.erase(alternative / 2);
      }
      if (alternative % 2 || !replacement || replacement == argument)
        replacement = candidate.makeReplacement(argument, &block->front());
      if (replacement)
        dropArgument(argument, replacement);
      return bool(replacement);
    }};

} // namespace bufsmith
