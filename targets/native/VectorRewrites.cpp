#include "targets/native/Rewrites.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

using namespace mlir;

namespace bufsmith {
namespace {

using Lane = ArrayRef<int64_t>;

/// The index of the element that a lane accesses, and the condition under which
/// the lane is enabled.
struct LaneAccess {
  SmallVector<Value> index;
  Value enabled;
};

Value addIndex(ImplicitLocOpBuilder &builder, Value index, Value offset) {
  if (!offset.getType().isIndex())
    offset = arith::IndexCastOp::create(builder, index.getType(), offset);
  return arith::AddIOp::create(builder, index, offset);
}

template <typename Op>
  requires llvm::is_one_of<Op, vector::GatherOp, vector::ScatterOp>::value
LaneAccess getLaneAccess(ImplicitLocOpBuilder &builder, Op op, Lane lane) {
  LaneAccess access{op.getOffsets(),
                    vector::ExtractOp::create(builder, op.getMask(), lane)};
  if (!access.index.empty())
    access.index.back() =
        addIndex(builder, access.index.back(),
                 vector::ExtractOp::create(builder, op.getIndices(), lane));
  return access;
}

LaneAccess getLaneAccess(ImplicitLocOpBuilder &builder,
                         VectorTransferOpInterface op, Lane lane) {
  LaneAccess access{op.getIndices(),
                    arith::ConstantIntOp::create(builder, 1, 1)};
  auto addCondition = [&](Value condition) {
    access.enabled = arith::AndIOp::create(builder, access.enabled, condition);
  };
  AffineMap map = op.getPermutationMap();
  for (auto [offset, result] : llvm::zip(lane, map.getResults())) {
    auto dim = dyn_cast<AffineDimExpr>(result);
    if (!dim)
      continue;
    Value &index = access.index[dim.getPosition()];
    index = addIndex(builder, index,
                     arith::ConstantIndexOp::create(builder, offset));
    addCondition(arith::CmpIOp::create(
        builder, arith::CmpIPredicate::slt, index,
        memref::DimOp::create(builder, op.getBase(), dim.getPosition())));
  }
  if (Value mask = op.getMask()) {
    SmallVector<int64_t> maskIndex;
    if (!lane.empty())
      maskIndex = inversePermutation(compressUnusedDims(map)).compose(lane);
    maskIndex.resize(cast<VectorType>(mask.getType()).getRank());
    addCondition(vector::ExtractOp::create(builder, mask, maskIndex));
  }
  return access;
}

/// LLVM packs the lanes of a vector, but gives each narrow scalar a byte.
bool isNarrow(Type element) {
  return element.isInteger() && element.getIntOrFloatBitWidth() % 8 != 0;
}

template <typename Op>
bool needsScalarization(Op op) {
  auto base = dyn_cast<MemRefType>(op.getBase().getType());
  if (!base || isa<VectorType>(base.getElementType()))
    return false;
  if (auto transfer = dyn_cast<VectorTransferOpInterface>(*op))
    return isNarrow(base.getElementType()) ||
           (transfer.getMask() && op.getVectorType().getRank() > 1 &&
            !transfer.getPermutationMap().isMinorIdentity());
  return isNarrow(base.getElementType()) || !base.isLastDimUnitStride() ||
         op.getVectorType().getRank() != 1;
}

void forEachLane(VectorType type, function_ref<void(Lane)> visit) {
  SmallVector<int64_t> strides = computeStrides(type.getShape());
  for (int64_t linearIndex = 0; linearIndex < type.getNumElements();
       ++linearIndex)
    visit(delinearize(linearIndex, strides));
}

template <typename Op>
void readLanes(IRRewriter &rewriter, Op op) {
  if (!needsScalarization(op))
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  SmallVector<Value> lanes;
  forEachLane(op.getVectorType(), [&](Lane lane) {
    LaneAccess access = getLaneAccess(builder, op, lane);
    Value fallback;
    if constexpr (std::is_same_v<Op, vector::GatherOp>)
      fallback = vector::ExtractOp::create(builder, op.getPassThru(), lane);
    else
      fallback = op.getPadding();
    auto branch = scf::IfOp::create(
        builder, access.enabled,
        [&](OpBuilder &bodyBuilder, Location location) {
          Value loaded = memref::LoadOp::create(bodyBuilder, location,
                                                op.getBase(), access.index);
          scf::YieldOp::create(bodyBuilder, location, loaded);
        },
        [&](OpBuilder &bodyBuilder, Location location) {
          scf::YieldOp::create(bodyBuilder, location, fallback);
        });
    lanes.push_back(branch.getResult(0));
  });
  rewriter.replaceOpWithNewOp<vector::FromElementsOp>(op, op.getVectorType(),
                                                      lanes);
}

template <typename Op>
void writeLanes(IRRewriter &rewriter, Op op) {
  if (!needsScalarization(op))
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  forEachLane(op.getVectorType(), [&](Lane lane) {
    LaneAccess access = getLaneAccess(builder, op, lane);
    Value stored =
        vector::ExtractOp::create(builder, op.getValueToStore(), lane);
    scf::IfOp::create(builder, access.enabled,
                      [&](OpBuilder &bodyBuilder, Location location) {
                        memref::StoreOp::create(bodyBuilder, location, stored,
                                                op.getBase(), access.index);
                        scf::YieldOp::create(bodyBuilder, location);
                      });
  });
  rewriter.eraseOp(op);
}

void extendOperands(IRRewriter &rewriter, vector::ContractionOp op) {
  if (auto mask = dyn_cast<vector::MaskOp>(op->getParentOp()))
    rewriter.setInsertionPoint(mask);
  Type element = getElementTypeOrSelf(op.getAccType());
  for (OpOperand *operand : {&op.getLhsMutable(), &op.getRhsMutable()})
    if (getElementTypeOrSelf(operand->get()) != element) {
      Type type = cast<VectorType>(operand->get().getType()).clone(element);
      operand->set(isa<FloatType>(element)
                       ? rewriter.createOrFold<arith::ExtFOp>(op.getLoc(), type,
                                                              operand->get())
                       : rewriter.createOrFold<arith::ExtSIOp>(
                             op.getLoc(), type, operand->get()));
    }
}

} // namespace

void inlineMasks(ModuleOp module) {
  RewritePatternSet patterns(module.getContext());
  vector::populateVectorMaskLoweringPatternsForSideEffectingOps(patterns);
  walkAndApplyPatterns(module, std::move(patterns));
}

void expandVectorArithmetic(ModuleOp module) {
  rewriteEach<vector::ContractionOp>(module, extendOperands);
  RewritePatternSet patterns(module.getContext());
  vector::populateVectorScanLoweringPatterns(patterns);
  walkAndApplyPatterns(module, std::move(patterns));
}

void scalarizeVectorAccesses(ModuleOp module) {
  using namespace vector;
  rewriteEach<TransferReadOp>(module, readLanes<TransferReadOp>);
  rewriteEach<GatherOp>(module, readLanes<GatherOp>);
  rewriteEach<TransferWriteOp>(module, writeLanes<TransferWriteOp>);
  rewriteEach<ScatterOp>(module, writeLanes<ScatterOp>);
}

} // namespace bufsmith
