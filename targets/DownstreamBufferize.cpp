// Calls One-Shot Bufferize as downstream compilers do: a tensor's encoding
// picks its layout, and allocations and copies are made by hooks.

#include "targets/Registry.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotModuleBufferize.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;
using namespace mlir::bufferization;

namespace bufsmith {

Attribute getEncodingLayout(Type tensor) {
  auto ranked = dyn_cast<RankedTensorType>(tensor);
  auto encoding =
      dyn_cast_or_null<StringAttr>(ranked ? ranked.getEncoding() : nullptr);
  bool columnMajor = encoding && encoding == kColumnMajorEncoding;
  if (!encoding || !(columnMajor || encoding == kInterleavedEncoding))
    return nullptr;
  SmallVector<int64_t> strides(ranked.getRank());
  int64_t stride = columnMajor ? 1 : 2;
  for (int64_t i = 0; i < ranked.getRank(); ++i) {
    int64_t dim = columnMajor ? i : ranked.getRank() - 1 - i;
    strides[dim] = stride;
    if (ranked.isDynamicDim(dim))
      stride = ShapedType::kDynamic;
    else if (ShapedType::isStatic(stride))
      stride *= std::max<int64_t>(ranked.getDimSize(dim), 1);
  }
  return StridedLayoutAttr::get(tensor.getContext(), 0, strides);
}

namespace {

BaseMemRefType convertTensorType(TensorType tensor, Attribute space) {
  Attribute layout = getEncodingLayout(tensor);
  if (!layout)
    return getMemRefTypeWithFullyDynamicLayout(tensor, space);
  return MemRefType::get(tensor.getShape(), tensor.getElementType(),
                         cast<MemRefLayoutAttrInterface>(layout), space);
}

FailureOr<Value> createAllocation(OpBuilder &builder, Location location,
                                  MemRefType type, ValueRange sizes, unsigned) {
  if (ShapedType::isDynamicShape(type.getStridesAndOffset().first) &&
      !type.getLayout().isIdentity())
    return emitError(location, "cannot allocate with dynamic strides");
  return memref::AllocOp::create(builder, location, type, sizes,
                                 builder.getI64IntegerAttr(128))
      .getResult();
}

/// Unlike `memref.copy`, a `linalg.copy` takes only ranked buffers of scalars.
LogicalResult createCopy(OpBuilder &builder, Location location, Value from,
                         Value to) {
  auto source = dyn_cast<MemRefType>(from.getType());
  if (source && source.getElementType().isIntOrFloat() &&
      isa<MemRefType>(to.getType()) && source.getRank() == 2)
    linalg::CopyOp::create(builder, location, from, to);
  else
    memref::CopyOp::create(builder, location, from, to);
  return success();
}

struct DownstreamBufferize
    : PassWrapper<DownstreamBufferize, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DownstreamBufferize)

  StringRef getArgument() const override { return kDownstreamPass; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<BufferizationDialect, linalg::LinalgDialect,
                    memref::MemRefDialect>();
  }

  void runOnOperation() override {
    OneShotBufferizationOptions options;
    options.bufferizeFunctionBoundaries = true;
    options.allowReturnAllocsFromLoops = true;
    options.inferFunctionResultLayout = false;
    options.functionArgTypeConverterFn = [](TensorLikeType tensor,
                                            Attribute space, func::FuncOp,
                                            const BufferizationOptions &) {
      return cast<BufferLikeType>(
          convertTensorType(cast<TensorType>(tensor), space));
    };
    options.unknownTypeConverterFn = [](TensorType tensor, Attribute space,
                                        const BufferizationOptions &) {
      return convertTensorType(tensor, space);
    };
    options.allocationFn = createAllocation;
    options.memCpyFn = createCopy;
    BufferizationState state;
    if (failed(runOneShotModuleBufferize(getOperation(), options, state)))
      signalPassFailure();
  }
};

} // namespace

void registerDownstreamPass() { PassRegistration<DownstreamBufferize>(); }

} // namespace bufsmith
