// Planted faults in the op queries of the One-Shot analysis.

#include "bench/planted/PlantedFault.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace bufsmith {

using enum PlantedFaultKind;

/// Returns the slice that was updated in place to produce the source of
/// `insert`, if it was extracted from the destination with the same sizes;
/// otherwise null.
static tensor::ExtractSliceOp getSourceSlice(tensor::InsertSliceOp insert) {
  Value value = insert.getSource();
  while (auto writer = value.getDefiningOp<DestinationStyleOpInterface>())
    value = writer.getTiedOpOperand(cast<OpResult>(value))->get();
  auto slice = value.getDefiningOp<tensor::ExtractSliceOp>();
  return slice && slice.getSource() == insert.getDest() &&
                 slice.getMixedSizes() == insert.getMixedSizes()
             ? slice
             : nullptr;
}

static bool isOutput(DestinationStyleOpInterface op, OpOperand &use,
                     int64_t index) {
  return index < op.getNumDpsInits() && op.getDpsInitOperand(index) == &use;
}

static std::vector<PlantedFault> getMissedConflictFaults() {
  return {
      {"while-without-tensors-runs-once", RunsOnce,
       [](scf::WhileOp op) {
         return llvm::none_of(op.getOperandTypes(), llvm::IsaPred<TensorType>);
       }},
      {"for-trip-count-rounds-down", RunsOnce,
       [](scf::ForOp op) {
         auto lower = getConstantIntValue(op.getLowerBound());
         auto upper = getConstantIntValue(op.getUpperBound());
         auto step = getConstantIntValue(op.getStep());
         return lower && upper && step && *upper - *lower > *step &&
                *upper - *lower < 2 * *step;
       }},
      {"forall-counts-first-dimension", RunsOnce,
       [](scf::ForallOp op) {
         return op.getRank() > 1 && op.getStaticUpperBound().front() == 1;
       }},
      {"permutation-is-elementwise", Elementwise,
       [](linalg::GenericOp op) {
         return op.getNumLoops() > 1 && op.getNumReductionLoops() == 0 &&
                llvm::all_of(op.getIndexingMapsArray(),
                             std::mem_fn(&AffineMap::isPermutation));
       }},
      {"slices-match-without-strides", NoConflict,
       [](tensor::InsertSliceOp op, OpOperand &) {
         tensor::ExtractSliceOp slice = getSourceSlice(op);
         return slice && slice.getMixedOffsets() == op.getMixedOffsets() &&
                slice.getMixedStrides() != op.getMixedStrides();
       }},
      {"dynamic-offsets-all-match", NoConflict,
       [](tensor::InsertSliceOp op, OpOperand &) {
         tensor::ExtractSliceOp slice = getSourceSlice(op);
         return slice && slice.getStaticOffsets() == op.getStaticOffsets() &&
                slice.getMixedOffsets() != op.getMixedOffsets();
       }},
      {"splat-matrix-is-writable", Writable,
       [](arith::ConstantOp op) {
         auto splat = dyn_cast<SplatElementsAttr>(op.getValue());
         return splat && splat.getType().getRank() == 2;
       }},
      {"tensor-of-view-is-writable", Writable,
       [](bufferization::ToTensorOp op) {
         return isa_and_nonnull<ViewLikeOpInterface>(
             op.getBuffer().getDefiningOp());
       }},
      {"output-of-other-shape-unwritten", Unwritten,
       [](linalg::GenericOp op, OpOperand &use) {
         return isOutput(op, use, 1) &&
                op.getMatchingIndexingMap(&use) !=
                    op.getMatchingIndexingMap(op.getDpsInitOperand(0));
       }},
      {"repeated-argument-unwritten", Unwritten,
       [](func::CallOp op, OpOperand &use) {
         return llvm::is_contained(
             op.getOperands().take_front(use.getOperandNumber()), use.get());
       }},
  };
}

static std::vector<PlantedFault> getFalseAliasFaults() {
  return {
      {"select-of-selects-no-alias", NoAlias,
       [](arith::SelectOp, OpOperand &use) {
         return use.get().getDefiningOp<arith::SelectOp>() != nullptr;
       }},
      {"third-if-result-no-alias", NoAlias,
       [](scf::YieldOp op, OpOperand &use) {
         return isa<scf::IfOp>(op->getParentOp()) &&
                use.getOperandNumber() == 2;
       }},
      {"collapse-to-scalar-no-alias", NoAlias,
       [](tensor::CollapseShapeOp op, OpOperand &) {
         return op.getType().getRank() == 0;
       }},
      {"unranked-argument-no-alias", NoAlias,
       [](func::CallOp, OpOperand &use) {
         return isa<UnrankedTensorType>(use.get().getType());
       }},
      {"unranked-yield-no-alias", NoAlias,
       [](scf::YieldOp, OpOperand &use) {
         return isa<UnrankedTensorType>(use.get().getType());
       }},
      {"second-edge-no-alias", NoAlias,
       [](cf::CondBranchOp op, OpOperand &use) {
         return op.getNumTrueOperands() > 0 &&
                use.getOperandNumber() > op.getNumTrueOperands();
       }},
      {"same-type-slice-is-equivalent", Equivalent,
       [](tensor::ExtractSliceOp op, OpOperand &) {
         return op.getType() == op.getSourceType();
       }},
  };
}

static std::vector<PlantedFault> getUnreadOperandFaults() {
  return {
      {"second-reduction-init-unread", Unread,
       [](linalg::ReduceOp op, OpOperand &use) {
         return isOutput(op, use, 1);
       }},
      {"third-concat-input-unread", Unread,
       [](tensor::ConcatOp, OpOperand &use) {
         return use.getOperandNumber() == 2;
       }},
      {"shifted-write-covers-all", Unread,
       [](vector::TransferWriteOp op, OpOperand &) {
         return op.getVectorType().getShape() == op.getShapedType().getShape();
       }},
      {"strided-insert-covers-all", Unread,
       [](tensor::InsertSliceOp op, OpOperand &use) {
         return isOutput(op, use, 0) && !op.hasUnitStride() &&
                llvm::all_of(op.getMixedOffsets(), isZeroInteger);
       }},
      {"reshape-shape-unread", Unread,
       [](tensor::ReshapeOp op, OpOperand &use) {
         return &use == &op.getShapeMutable();
       }},
      {"for-with-dynamic-start-unread", Unread,
       [](scf::ForOp op, OpOperand &) {
         return !getConstantIntValue(op.getLowerBound());
       }},
      {"gather-from-matrix-unread", Unread,
       [](vector::GatherOp op, OpOperand &) {
         return op.getBaseType().getRank() > 1;
       }},
      {"copy-to-other-space-unread", Unread,
       [](bufferization::AllocTensorOp op, OpOperand &) {
         return op.getMemorySpace().has_value();
       }},
  };
}

static std::vector<PlantedFault> getRedundantCopyFaults() {
  return {
      {"dynamic-expand-read-only", ReadOnly,
       [](tensor::ExpandShapeOp op) { return !op.getType().hasStaticShape(); }},
      {"rank-reduced-slice-read-only", ReadOnly,
       [](tensor::ExtractSliceOp op) { return op.getDroppedDims().any(); }},
      {"for-in-while-read-only", ReadOnly,
       [](scf::ForOp op) { return isa<scf::WhileOp>(op->getParentOp()); }},
      {"binary-map-not-elementwise", NotElementwise,
       [](linalg::MapOp op) { return op.getNumDpsInputs() == 2; }},
  };
}

std::vector<PlantedFault> getAnalysisFaults() {
  std::vector<PlantedFault> faults;
  for (auto getGroup : {getMissedConflictFaults, getFalseAliasFaults,
                        getUnreadOperandFaults, getRedundantCopyFaults})
    llvm::append_range(faults, getGroup());
  return faults;
}

} // namespace bufsmith
