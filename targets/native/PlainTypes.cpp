#include "targets/native/Rewrites.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace bufsmith {

static SmallVector<int64_t> scaleSizes(ArrayRef<int64_t> sizes, VectorType type,
                                       int64_t vectorScale) {
  SmallVector<int64_t> scaled(sizes);
  for (auto [size, scalable] : llvm::zip(scaled, type.getScalableDims()))
    size *= scalable ? vectorScale : 1;
  return scaled;
}

void simplifyTypes(ModuleOp module, int64_t vectorScale) {
  rewriteEach<vector::VectorScaleOp>(
      module, [&](IRRewriter &rewriter, vector::VectorScaleOp op) {
        rewriter.replaceOpWithNewOp<arith::ConstantIndexOp>(op, vectorScale);
      });
  module.walk([&](vector::ConstantMaskOp op) {
    op.setMaskDimSizes(
        scaleSizes(op.getMaskDimSizes(), op.getVectorType(), vectorScale));
  });
  // A part of a scalable vector becomes a strided slice.
  auto getOffsets = [&](uint64_t position, VectorType partType) {
    return scaleSizes(static_cast<int64_t>(position), partType, vectorScale);
  };
  rewriteEach<vector::ScalableInsertOp>(
      module, [&](IRRewriter &rewriter, vector::ScalableInsertOp op) {
        rewriter.replaceOpWithNewOp<vector::InsertStridedSliceOp>(
            op, op.getValueToStore(), op.getDest(),
            getOffsets(op.getPos(), op.getSourceVectorType()),
            ArrayRef<int64_t>{1});
      });
  rewriteEach<vector::ScalableExtractOp>(
      module, [&](IRRewriter &rewriter, vector::ScalableExtractOp op) {
        VectorType type = op.getResultVectorType();
        rewriter.replaceOpWithNewOp<vector::ExtractStridedSliceOp>(
            op, type, op.getSource(),
            rewriter.getI64ArrayAttr(getOffsets(op.getPos(), type)),
            rewriter.getI64ArrayAttr(
                scaleSizes(type.getShape(), type, vectorScale)),
            rewriter.getI64ArrayAttr(1));
      });
  module.walk(
      [](bufferization::AllocTensorOp op) { op.removeMemorySpaceAttr(); });

  AttrTypeReplacer replacer;
  replacer.addReplacement([](MemRefType type) -> Type {
    return MemRefType::Builder(type).setMemorySpace({});
  });
  replacer.addReplacement([](UnrankedMemRefType type) -> Type {
    return UnrankedMemRefType::get(type.getElementType(), Attribute());
  });
  replacer.addReplacement(
      [](RankedTensorType type) -> Type { return type.dropEncoding(); });
  replacer.addReplacement([&](VectorType type) -> Type {
    return VectorType::get(scaleSizes(type.getShape(), type, vectorScale),
                           type.getElementType());
  });
  replacer.addReplacement([](IntegerType type) -> Type {
    return IntegerType::get(type.getContext(), type.getWidth());
  });
  replacer.addReplacement([](quant::QuantizedType type) -> Type {
    return IntegerType::get(type.getContext(), 64);
  });
  // The replacer does not update the type of a dense attribute.
  replacer.addReplacement([&](DenseIntOrFPElementsAttr dense) -> Attribute {
    return DenseElementsAttr::getFromRawBuffer(
        cast<ShapedType>(replacer.replace(dense.getType())),
        dense.getRawData());
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  rewriteEach<memref::MemorySpaceCastOp>(
      module, [](IRRewriter &rewriter, memref::MemorySpaceCastOp op) {
        rewriter.replaceOp(op, op.getSource());
      });
}

} // namespace bufsmith
