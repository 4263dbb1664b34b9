#include "targets/native/Rewrites.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace bufsmith {
namespace {

/// Allocates a buffer of `type` with the dynamic sizes of `source`.
Value allocateLike(OpBuilder &builder, Value source, MemRefType type) {
  SmallVector<Value> sizes;
  for (int64_t dim = 0; dim < type.getRank(); ++dim)
    if (type.isDynamicDim(dim))
      sizes.push_back(
          memref::DimOp::create(builder, source.getLoc(), source, dim));
  return memref::AllocOp::create(builder, source.getLoc(), type, sizes);
}

void expandIndexCast(IRRewriter &rewriter, Operation *op) {
  auto type = dyn_cast<MemRefType>(op->getResult(0).getType());
  if (!type)
    return;
  Value source = op->getOperand(0);
  Value result = allocateLike(rewriter, source, type);
  linalg::MapOp::create(
      rewriter, op->getLoc(), source, result,
      [&](OpBuilder &body, Location location, ValueRange elements) {
        Operation *scalar =
            body.create(location, op->getName().getIdentifier(),
                        elements.front(), type.getElementType());
        linalg::YieldOp::create(body, location, scalar->getResults());
      });
  rewriter.replaceOp(op, result);
}

void expandClone(IRRewriter &rewriter, bufferization::CloneOp op) {
  auto type = dyn_cast<MemRefType>(op.getType());
  if (!type || type.getLayout().isIdentity())
    return;
  Value result = allocateLike(rewriter, op.getInput(), type);
  memref::CopyOp::create(rewriter, op.getLoc(), op.getInput(), result);
  rewriter.replaceOp(op, result);
}

/// Replaces `op` by a view of `base`. The static entries of the result type of
/// `op` override `offset`, `sizes` and `strides`.
void replaceByView(IRRewriter &rewriter, Operation *op, Value base,
                   Value offset, ValueRange sizes, ValueRange strides) {
  auto type = cast<MemRefType>(op->getResult(0).getType());
  auto [staticStrides, staticOffset] = type.getStridesAndOffset();
  auto mergeStaticAndDynamic = [&](ArrayRef<int64_t> staticValues,
                                   ValueRange values) {
    SmallVector<OpFoldResult> mixed =
        getAsIndexOpFoldResult(op->getContext(), staticValues);
    for (auto [index, value] : llvm::enumerate(values))
      if (ShapedType::isDynamic(staticValues[index]))
        mixed[index] = value;
    return mixed;
  };
  rewriter.replaceOpWithNewOp<memref::ReinterpretCastOp>(
      op, type, base, mergeStaticAndDynamic(staticOffset, offset).front(),
      mergeStaticAndDynamic(type.getShape(), sizes),
      mergeStaticAndDynamic(staticStrides, strides));
}

/// Replaces `op` by a flat allocation of all that its layout spans, and a view
/// of that allocation.
template <typename Alloc>
void flattenAllocation(IRRewriter &rewriter, Alloc op) {
  MemRefType type = op.getType();
  if (type.getLayout().isIdentity() || !type.isStrided())
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  auto createConstant = [&](int64_t value) -> Value {
    return arith::ConstantIndexOp::create(builder, value);
  };
  auto createAdd = [&](Value lhs, Value rhs) -> Value {
    return arith::AddIOp::create(builder, lhs, rhs);
  };
  auto [staticStrides, staticOffset] = type.getStridesAndOffset();
  SmallVector<Value> sizes =
      getValueOrCreateConstantIndexOp(builder, op.getLoc(), op.getMixedSizes());
  SmallVector<Value> strides(sizes.size());
  Value span = createConstant(1);
  auto setStride = [&](size_t dim, Value stride) {
    strides[dim] = stride;
    Value lastIndex = arith::MaxSIOp::create(
        builder, createAdd(sizes[dim], createConstant(-1)), createConstant(0));
    span = createAdd(span, arith::MulIOp::create(builder, lastIndex, stride));
  };
  for (auto [dim, stride] : llvm::enumerate(staticStrides))
    if (ShapedType::isStatic(stride))
      setStride(dim, createConstant(stride));
  for (size_t dim = sizes.size(); dim-- > 0;)
    if (!strides[dim])
      setStride(dim, span);
  Value offset =
      createConstant(ShapedType::isStatic(staticOffset) ? staticOffset : 0);
  Value flatBuffer = Alloc::create(
      builder, MemRefType::get(ShapedType::kDynamic, type.getElementType()),
      ValueRange(createAdd(offset, span)), op.getAlignmentAttr());
  replaceByView(rewriter, op, flatBuffer, offset, sizes, strides);
}

/// MLIR's lowering crashes on a source of rank 0. It also ignores the given
/// sizes, so it crashes on several dynamic sizes in a group, and is wrong if
/// the group has a size of 0.
void lowerExpandShape(IRRewriter &rewriter, memref::ExpandShapeOp op) {
  if (op.getOutputShape().empty() && op.getSrcType().getRank() > 0)
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  auto source = memref::ExtractStridedMetadataOp::create(builder, op.getSrc());
  SmallVector<Value> sizes = getValueOrCreateConstantIndexOp(
      builder, op.getLoc(), op.getMixedOutputShape());
  SmallVector<Value> strides(sizes.size(),
                             arith::ConstantIndexOp::create(builder, 1));
  for (auto [group, innermost] :
       llvm::zip(op.getReassociationIndices(), source.getStrides())) {
    Value stride = innermost;
    for (int64_t dim : llvm::reverse(group)) {
      strides[dim] = stride;
      stride = arith::MulIOp::create(builder, stride, sizes[dim]);
    }
  }
  replaceByView(rewriter, op, source.getBaseBuffer(), source.getOffset(), sizes,
                strides);
}

/// MLIR's lowering infers the dropped dimensions from the strides, and crashes
/// or picks the wrong ones if the strides are dynamic or a step is not 1.
void expandSubView(IRRewriter &rewriter, memref::SubViewOp op) {
  if (op.getType().getRank() == op.getSourceType().getRank())
    return;
  auto dropped =
      computeRankReductionMask(op.getStaticSizes(), op.getType().getShape());
  if (!dropped)
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  auto source =
      memref::ExtractStridedMetadataOp::create(builder, op.getSource());
  auto materializeIndex = [&](OpFoldResult number) {
    return getValueOrCreateConstantIndexOp(builder, op.getLoc(), number);
  };
  Value offset = source.getOffset();
  SmallVector<Value> sizes;
  SmallVector<Value> strides;
  for (const auto &[dim, range, stride] : llvm::enumerate(
           op.getOrCreateRanges(builder, op.getLoc()), source.getStrides())) {
    offset = arith::AddIOp::create(
        builder, offset,
        arith::MulIOp::create(builder, materializeIndex(range.offset), stride));
    if (dropped->contains(dim))
      continue;
    sizes.push_back(materializeIndex(range.size));
    strides.push_back(
        arith::MulIOp::create(builder, materializeIndex(range.stride), stride));
  }
  replaceByView(rewriter, op, source.getBaseBuffer(), offset, sizes, strides);
}

} // namespace

void expandBufferOps(ModuleOp module) {
  rewriteEach<arith::IndexCastOp>(module, expandIndexCast);
  rewriteEach<arith::IndexCastUIOp>(module, expandIndexCast);
  rewriteEach<bufferization::CloneOp>(module, expandClone);
  rewriteEach<memref::ExpandShapeOp>(module, lowerExpandShape);
  rewriteEach<memref::SubViewOp>(module, expandSubView);
  rewriteEach<memref::AllocOp>(module, flattenAllocation<memref::AllocOp>);
  rewriteEach<memref::AllocaOp>(module, flattenAllocation<memref::AllocaOp>);
}

} // namespace bufsmith
