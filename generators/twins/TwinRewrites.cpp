#include "generators/twins/TwinRewrites.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace bufsmith {
namespace {

using LocatedBuilder = ImplicitLocOpBuilder;

/// Whether ops may be inserted next to `op`. The regions of
/// `scf.forall.in_parallel` and `vector.mask` restrict their contents.
bool canInsertBefore(Operation *op) {
  return !isa<scf::InParallelOp, vector::MaskOp>(op->getParentOp());
}

bool isRankedTensor(OpOperand &use) {
  auto type = dyn_cast<RankedTensorType>(use.get().getType());
  // An iteration that extracts a tile of a shared output must not access the
  // other elements.
  bool isTiled =
      isa<BlockArgument>(use.get()) &&
      isa<scf::ForallOp>(use.get().getParentBlock()->getParentOp()) &&
      isa<tensor::ExtractSliceOp>(use.getOwner());
  return type && type.getRank() > 0 && !isTiled &&
         canInsertBefore(use.getOwner());
}

/// The offsets, sizes and strides of a slice that covers a tensor.
struct FullSlice {
  FullSlice(LocatedBuilder &builder, Value tensor)
      : type(cast<RankedTensorType>(tensor.getType())),
        zeros(type.getRank(), builder.getIndexAttr(0)),
        sizes(tensor::getMixedSizes(builder, builder.getLoc(), tensor)),
        ones(type.getRank(), builder.getIndexAttr(1)) {
    // See `Workaround::StaticOffsetInEmptyDimension`.
    for (auto [offset, size] : llvm::zip(zeros, type.getShape()))
      if (size == 0)
        offset = arith::ConstantIndexOp::create(builder, 0).getResult();
  }

  Value buildExtract(LocatedBuilder &builder, Value tensor) const {
    return tensor::ExtractSliceOp::create(builder, type, tensor, zeros, sizes,
                                          ones);
  }

  RankedTensorType type;
  SmallVector<OpFoldResult> zeros, sizes, ones;
};

void addNoOpSlice(LocatedBuilder &builder, OpOperand &use) {
  use.set(FullSlice(builder, use.get()).buildExtract(builder, use.get()));
}

bool isNoOpSlice(OpOperand &use) {
  auto slice = use.get().getDefiningOp<tensor::ExtractSliceOp>();
  return slice && slice.getType() == slice.getSourceType() &&
         slice.getType().hasStaticShape() && slice.hasZeroOffset() &&
         slice.hasUnitStride();
}

void removeNoOpSlice(LocatedBuilder &, OpOperand &use) {
  auto slice = use.get().getDefiningOp<tensor::ExtractSliceOp>();
  use.set(slice.getSource());
  if (slice->use_empty())
    slice.erase();
}

void addRoundTrip(LocatedBuilder &builder, OpOperand &use) {
  FullSlice fullSlice(builder, use.get());
  use.set(tensor::InsertSliceOp::create(
      builder, fullSlice.buildExtract(builder, use.get()), use.get(),
      fullSlice.zeros, fullSlice.sizes, fullSlice.ones));
}

void addIdentityCast(LocatedBuilder &builder, OpOperand &use) {
  use.set(tensor::CastOp::create(builder, use.get().getType(), use.get()));
}

/// Adds a unit dimension to `use` and collapses it again.
void addIdentityReshape(LocatedBuilder &builder, OpOperand &use) {
  FullSlice fullSlice(builder, use.get());
  SmallVector<ReassociationIndices> groups{{0, 1}};
  for (int64_t dim = 2; dim <= fullSlice.type.getRank(); ++dim)
    groups.push_back({dim});
  fullSlice.sizes.insert(fullSlice.sizes.begin(), builder.getIndexAttr(1));
  Value expanded = tensor::ExpandShapeOp::create(
      builder,
      RankedTensorType(
          RankedTensorType::Builder(fullSlice.type).insertDim(1, 0)),
      use.get(), groups, fullSlice.sizes);
  use.set(tensor::CollapseShapeOp::create(builder, fullSlice.type, expanded,
                                          groups));
}

/// Whether `use` is the destination of a pure op with one result.
bool isDestination(OpOperand &use) {
  auto op = dyn_cast<DestinationStyleOpInterface>(use.getOwner());
  return op && isRankedTensor(use) && op.isDpsInit(&use) &&
         op->getNumResults() == 1 && isMemoryEffectFree(op);
}

/// Moves the owner of `use` into `block` of `wrapper`, and sets `use` to
/// `destination`.
void moveIntoWrapper(Operation *wrapper, Block *block, OpOperand &use,
                     Value destination) {
  Operation *op = use.getOwner();
  op->replaceAllUsesWith(wrapper);
  op->moveBefore(block, block->begin());
  use.set(destination);
}

void wrapInLoop(LocatedBuilder &builder, OpOperand &use) {
  Value zero = arith::ConstantIndexOp::create(builder, 0);
  Value one = arith::ConstantIndexOp::create(builder, 1);
  auto loop = scf::ForOp::create(builder, zero, one, one, use.get());
  moveIntoWrapper(loop, loop.getBody(), use, loop.getRegionIterArg(0));
  builder.setInsertionPointToEnd(loop.getBody());
  scf::YieldOp::create(builder, use.getOwner()->getResults());
}

void wrapInForall(LocatedBuilder &builder, OpOperand &use) {
  FullSlice fullSlice(builder, use.get());
  auto loop = scf::ForallOp::create(builder, ArrayRef(fullSlice.ones.front()),
                                    use.get(), std::nullopt);
  Value shared = loop.getRegionIterArgs().front();
  moveIntoWrapper(loop, loop.getBody(), use, shared);
  builder.setInsertionPointToEnd(loop.getTerminator().getBody());
  tensor::ParallelInsertSliceOp::create(builder, use.getOwner()->getResult(0),
                                        shared, fullSlice.zeros,
                                        fullSlice.sizes, fullSlice.ones);
}

void wrapInBranch(LocatedBuilder &builder, OpOperand &use) {
  Value trueValue =
      arith::ConstantOp::create(builder, builder.getBoolAttr(true));
  auto branch =
      scf::IfOp::create(builder, use.get().getType(), trueValue, true);
  moveIntoWrapper(branch, branch.thenBlock(), use, use.get());
  builder.setInsertionPointToEnd(branch.thenBlock());
  scf::YieldOp::create(builder, use.getOwner()->getResults());
  builder.setInsertionPointToEnd(branch.elseBlock());
  scf::YieldOp::create(builder, use.get());
}

void outlineOp(LocatedBuilder &builder, OpOperand &use) {
  Operation *op = use.getOwner();
  SetVector<Value> usedValues(op->operand_begin(), op->operand_end());
  getUsedValuesDefinedAbove(op->getRegions(), usedValues);
  ValueRange arguments = usedValues.getArrayRef();
  auto callee = func::FuncOp::create(
      builder.getLoc(), "outlined",
      builder.getFunctionType(arguments.getTypes(), op->getResultTypes()));
  callee.setPrivate();
  SymbolTable(op->getParentOfType<ModuleOp>()).insert(callee);
  op->replaceAllUsesWith(func::CallOp::create(builder, callee, arguments));
  builder.setInsertionPointToStart(callee.addEntryBlock());
  IRMapping mapping;
  mapping.map(arguments, callee.getArguments());
  func::ReturnOp::create(builder, builder.clone(*op, mapping)->getResults());
  op->erase();
}

bool hasStaticSize(OpOperand &use) {
  auto slice = dyn_cast<tensor::ExtractSliceOp>(use.getOwner());
  return slice && use.getOperandNumber() == 0 &&
         slice.getType().getRank() == slice.getSourceType().getRank() &&
         slice.getType().getRank() > 0 && !slice.isDynamicSize(0);
}

/// Replaces `slice` by a slice whose first size is `size`, cast to the old
/// type.
void replaceFirstSize(LocatedBuilder &builder, tensor::ExtractSliceOp slice,
                      OpFoldResult size) {
  SmallVector<OpFoldResult> sizes = slice.getMixedSizes();
  sizes.front() = size;
  SmallVector<int64_t> shape(slice.getType().getShape());
  shape.front() =
      isa<Value>(size) ? ShapedType::kDynamic : *getConstantIntValue(size);
  Value newSlice = tensor::ExtractSliceOp::create(
      builder, slice.getType().clone(shape), slice.getSource(),
      slice.getMixedOffsets(), sizes, slice.getMixedStrides());
  slice.replaceAllUsesWith(
      tensor::CastOp::create(builder, slice.getType(), newSlice).getResult());
  slice.erase();
}

void makeSizeDynamic(LocatedBuilder &builder, OpOperand &use) {
  auto slice = cast<tensor::ExtractSliceOp>(use.getOwner());
  replaceFirstSize(
      builder, slice,
      arith::ConstantIndexOp::create(builder, slice.getStaticSize(0))
          .getResult());
}

bool isConstantSize(OpOperand &use) {
  auto slice = dyn_cast<tensor::ExtractSliceOp>(use.getOwner());
  return slice &&
         slice.getType().getRank() == slice.getSourceType().getRank() &&
         slice.getType().getRank() > 0 && slice.isDynamicSize(0) &&
         slice.getIndexOfDynamicSize(0) == use.getOperandNumber() &&
         getConstantIntValue(use.get()) > 0;
}

void makeSizeStatic(LocatedBuilder &builder, OpOperand &use) {
  replaceFirstSize(builder, cast<tensor::ExtractSliceOp>(use.getOwner()),
                   getAsOpFoldResult(use.get()));
}

bool followsIndependentOp(OpOperand &use) {
  Operation *op = use.getOwner();
  Operation *previous = op->getPrevNode();
  return isDestination(use) && previous && isMemoryEffectFree(previous) &&
         llvm::any_of(previous->getOperandTypes(), llvm::IsaPred<TensorType>) &&
         llvm::none_of(previous->getUsers(),
                       [&](Operation *user) { return op->isAncestor(user); });
}

void swapWithPrevious(LocatedBuilder &, OpOperand &use) {
  use.getOwner()->moveBefore(use.getOwner()->getPrevNode());
}

constexpr std::array kTwinRewrites{
    TwinRewrite{"no-op-slice", "a no-op slice", 10, true, isRankedTensor,
                addNoOpSlice},
    TwinRewrite{"without-no-op-slice", "one no-op slice less", 1, true,
                isNoOpSlice, removeNoOpSlice},
    TwinRewrite{"identity-cast", "an identity cast", 1, true, isRankedTensor,
                addIdentityCast},
    TwinRewrite{"dynamic-size", "a size made dynamic", 1, false, hasStaticSize,
                makeSizeDynamic},
    TwinRewrite{"static-size", "a size made static", 1, false, isConstantSize,
                makeSizeStatic},
    TwinRewrite{"round-trip", "a slice put straight back", 1, false,
                isRankedTensor, addRoundTrip},
    TwinRewrite{"identity-reshape", "an identity reshape", 1, false,
                isRankedTensor, addIdentityReshape},
    TwinRewrite{"one-trip-loop", "a one-trip loop", 1, false, isDestination,
                wrapInLoop},
    TwinRewrite{"one-trip-forall", "a one-trip forall", 1, false, isDestination,
                wrapInForall},
    TwinRewrite{"taken-branch", "an always-taken branch", 1, false,
                isDestination, wrapInBranch},
    TwinRewrite{"outlined-call", "an outlined call", 1, false, isDestination,
                outlineOp},
    TwinRewrite{"reorder", "two independent ops swapped", 1, false,
                followsIndependentOp, swapWithPrevious},
};

} // namespace

ArrayRef<TwinRewrite> getTwinRewrites() { return kTwinRewrites; }

} // namespace bufsmith
