// Planted faults in rewrites: wrong sizes, layouts, memory spaces and
// deallocations.

#include "bench/planted/Edits.h"
#include "bench/planted/PlantedFault.h"
#include "ir/PassProperties.h"
#include "ir/Pipeline.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace bufsmith {

using enum PlantedFaultKind;
using bufferization::DeallocOp;

static bool isReshape(Operation *op) {
  return isa_and_nonnull<memref::CollapseShapeOp, memref::ExpandShapeOp,
                         memref::ReinterpretCastOp>(op);
}

static std::vector<PlantedFault> getWrongTypeFaults() {
  return {
      {"dynamic-padding-swapped", InBufferize,
       [](tensor::PadOp op) {
         return op.getLow().size() > 1 &&
                op.getLow().size() == op.getHigh().size() &&
                swapOperands(op.getLowMutable()[1], op.getHighMutable()[1]);
       }},
      {"third-dynamic-size-swapped", InBufferize,
       [](bufferization::AllocTensorOp op) {
         MutableOperandRange sizes = op.getDynamicSizesMutable();
         return sizes.size() > 2 && swapOperands(sizes[1], sizes[2]);
       }},
      {"space-lost-in-loop", InBufferize,
       [](bufferization::AllocTensorOp op) {
         return isa<LoopLikeOpInterface>(op->getParentOp()) &&
                op.removeMemorySpaceAttr();
       }},
      {"dynamic-stride-taken-as-one", InBufferize,
       [](tensor::InsertSliceOp op) {
         return !op.getStrides().empty() &&
                setToConstant(op.getStridesMutable()[0], 1);
       }},
      {"parallel-insert-loses-strides", InBufferize,
       [](tensor::ParallelInsertSliceOp op) {
         if (op.hasUnitStride() || !op.getStrides().empty())
           return false;
         op.setStaticStrides(
             SmallVector<int64_t>(op.getDestType().getRank(), 1));
         return true;
       }},
      {"forall-loses-step", InBufferize,
       [](scf::ForallOp op) {
         SmallVector<int64_t> ones(op.getRank(), 1);
         if (op.getStaticStep() == ArrayRef(ones) ||
             !op.getDynamicStep().empty())
           return false;
         op.setStaticStep(ones);
         return true;
       }},
      {"permuted-read-in-bounds", InBufferize,
       [](vector::TransferReadOp op) {
         if (op.getPermutationMap().isMinorIdentity() ||
             !op.hasOutOfBoundsDim())
           return false;
         op.setInBoundsAttr(Builder(op).getBoolArrayAttr(
             SmallVector<bool>(op.getTransferRank(), true)));
         return true;
       }},
      {"dynamic-realloc-loses-data", BeforePass, "expand-realloc",
       [](memref::ReallocOp op) {
         return op.getDynamicResultSize() &&
                replaceBy<memref::AllocOp>(op, op.getType(),
                                           ValueRange(op.getOperands().back()));
       }},
  };
}

static std::vector<PlantedFault> getWrongFreeFaults() {
  return {
      {"leak-before-while-condition", AfterPass, kOwnershipPass,
       [](DeallocOp op) {
         return isa<scf::ConditionOp>(op->getBlock()->getTerminator()) &&
                leakBuffers(op, llvm::IsaPred<memref::AllocOp>);
       }},
      {"leak-in-if-without-else", AfterPass, kOwnershipPass,
       [](DeallocOp op) {
         auto parent = dyn_cast<scf::IfOp>(op->getParentOp());
         return parent && !parent.elseBlock() &&
                leakBuffers(op, llvm::IsaPred<memref::AllocOp>);
       }},
      {"clone-is-not-owned", AfterPass, kOwnershipPass,
       [](DeallocOp op) {
         return leakBuffers(op, llvm::IsaPred<bufferization::CloneOp>);
       }},
      {"switch-retains-only-first", AfterPass, kOwnershipPass,
       [](DeallocOp op) {
         return isa<scf::IndexSwitchOp>(op->getParentOp()) &&
                op.getRetained().size() > 1 &&
                (op.getRetainedMutable()[1].set(op.getRetained()[0]), true);
       }},
      {"while-result-freed-apart", AfterPass, kOwnershipPass,
       [](DeallocOp op) {
         for (auto [buffer, condition] :
              llvm::zip(op.getMemrefs(), op.getConditionsMutable()))
           if (op.getRetained().empty() &&
               isa_and_nonnull<scf::WhileOp>(getBufferOrigin(buffer))) {
             OpBuilder builder(op);
             DeallocOp::create(builder, op.getLoc(), buffer, condition.get(),
                               ValueRange());
             return true;
           }
         return false;
       }},
      {"returned-reshape-not-cloned", AfterPass, kOwnershipPass,
       [](bufferization::CloneOp op) {
         return isReshape(op.getInput().getDefiningOp()) &&
                replaceBy<memref::CastOp>(op, op.getType(), op.getInput());
       }},
      {"liveness-misses-reshapes", AfterPass, "optimize-allocation-liveness",
       [](memref::DeallocOp op) {
         for (Operation *user : op.getMemref().getUsers())
           if (isReshape(user) && user->getBlock() == op->getBlock()) {
             op->moveAfter(user);
             return true;
           }
         return false;
       }},
      {"escaping-reshape-on-stack", AfterPass, "promote-buffers-to-stack",
       [](memref::AllocOp op) {
         return op.getType().hasStaticShape() &&
                llvm::any_of(op->getUsers(), isReshape) &&
                replaceBy<memref::AllocaOp>(op, op.getType());
       }},
      {"hoisted-from-parallel-reduction", AfterPass, "buffer-loop-hoisting",
       [](memref::AllocOp op) {
         auto loop = dyn_cast<scf::ParallelOp>(op->getParentOp());
         if (!loop || loop.getNumResults() == 0 || op->getNumOperands() > 0)
           return false;
         op->moveBefore(loop);
         return true;
       }},
  };
}

std::vector<PlantedFault> getRewriteFaults() {
  std::vector<PlantedFault> faults = getWrongTypeFaults();
  llvm::append_range(faults, getWrongFreeFaults());
  return faults;
}

} // namespace bufsmith
