// Faults that were not used to tune the generator, to test whether the tuning
// generalizes.

#include "bench/planted/Edits.h"
#include "bench/planted/PlantedFault.h"
#include "ir/PassProperties.h"
#include "ir/Pipeline.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace bufsmith {

using enum PlantedFaultKind;

std::vector<PlantedFault> getHeldOutFaults() {
  return {
      {"fresh-nofold-pad-unread", Unread,
       [](tensor::PadOp op, OpOperand &) { return op.getNofold(); }},
      {"fresh-strided-window-unread", Unread,
       [](linalg::LinalgOp op, OpOperand &use) {
         auto strides = op->getAttrOfType<DenseIntElementsAttr>("strides");
         return strides && use.getOperandNumber() == 0 &&
                !llvm::all_of(strides, std::mem_fn(&APInt::isOne));
       }},
      {"fresh-widening-output-unwritten", Unwritten,
       [](linalg::LinalgOp op, OpOperand &use) {
         return op.getNumReductionLoops() > 0 &&
                getElementTypeOrSelf(use.get()) !=
                    getElementTypeOrSelf(op->getOperand(0));
       }},
      {"fresh-integer-for-runs-once", RunsOnce,
       [](scf::ForOp op) { return !op.getInductionVar().getType().isIndex(); }},
      {"fresh-second-shared-out-unread", Unread,
       [](scf::ForallOp op, OpOperand &use) {
         return op.getNumResults() > 1 && &use == &op.getOutputsMutable()[1];
       }},
      {"fresh-uneven-while-unread", Unread,
       [](scf::WhileOp op, OpOperand &) {
         return op.getNumResults() != op.getNumOperands();
       }},
      {"fresh-cube-elements-swapped", InBufferize,
       [](tensor::FromElementsOp op) {
         return op.getType().getRank() == 3 && op->getNumOperands() > 2 &&
                swapOperands(op->getOpOperand(1), op->getOpOperand(2));
       }},
      {"fresh-forall-starts-at-zero", InBufferize,
       [](scf::ForallOp op) {
         SmallVector<int64_t> starts(op.getStaticLowerBound());
         if (op.getRank() < 2 || starts.back() <= 0)
           return false;
         starts.back() = 0;
         op.setStaticLowerBound(starts);
         return true;
       }},
      {"fresh-leak-of-call-in-parallel", AfterPass, kOwnershipPass,
       [](bufferization::DeallocOp op) {
         return isa<scf::ForallOp, scf::ParallelOp>(op->getParentOp()) &&
                leakBuffers(op, llvm::IsaPred<func::CallOp>);
       }},
      {"fresh-global-is-freed", AfterPass, kOwnershipPass,
       [](bufferization::CloneOp op) {
         auto global = op.getInput().getDefiningOp<memref::GetGlobalOp>();
         return global &&
                !SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(
                     op, global.getNameAttr())
                     .getConstant() &&
                replaceBy<memref::CastOp>(op, op.getType(), op.getInput());
       }},
  };
}

} // namespace bufsmith
