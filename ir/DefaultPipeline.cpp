#include "ir/DefaultPipeline.h"

#include "ir/Queries.h"
#include "ir/Schedule.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;

namespace bufsmith {

static constexpr StringLiteral kPackLoweringEntryPoint = "lower_packs";
static constexpr StringLiteral kPackLoweringSchedule = R"mlir(
!any = !transform.any_op
!pack = !transform.op<"linalg.pack">
!unpack = !transform.op<"linalg.unpack">
module attributes {transform.with_named_sequence} {
  transform.named_sequence @lower_packs(%root: !any {transform.readonly}) {
    %packs = transform.structured.match ops{["linalg.pack"]} in %root : (!any) -> !pack
    transform.foreach %packs : !pack {
    ^bb0(%pack: !pack):
      %parts:3 = transform.structured.lower_pack %pack : (!pack)
          -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    }
    %unpacks = transform.structured.match ops{["linalg.unpack"]} in %root : (!any) -> !unpack
    transform.foreach %unpacks : !unpack {
    ^bb0(%unpack: !unpack):
      %parts:4 = transform.structured.lower_unpack %unpack : (!unpack)
          -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">,
              !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    }
    transform.yield
  }
})mlir";

static constexpr StringLiteral kTosaLowering =
    "func.func(tosa-optional-decompositions,tosa-to-scf,tosa-to-linalg-named,"
    "tosa-to-linalg,tosa-to-arith{include-apply-rescale},tosa-to-tensor)";

static bool isTosaOp(Operation *op) {
  return op->getName().getDialectNamespace() == "tosa";
}

static bool isElementwiseOnTensors(Operation *op) {
  // One-Shot Bufferize has a model of a select between whole tensors.
  if (auto select = dyn_cast<arith::SelectOp>(op))
    return isa<RankedTensorType>(select.getCondition().getType());
  return OpTrait::hasElementwiseMappableTraits(op) &&
         llvm::any_of(op->getOperandTypes(), llvm::IsaPred<RankedTensorType>);
}

/// One-Shot Bufferize has no model of the affine dialect's region ops.
static bool isAffineOnTensors(Operation *op) {
  return isa<affine::AffineForOp, affine::AffineIfOp>(op) &&
         llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
}

/// MLIR's deallocation refuses a program with such an op.
static bool isUnmarkedDeallocation(Operation *op) {
  return !isa<memref::ReallocOp>(op) &&
         !op->hasAttr(
             bufferization::BufferizationDialect::kManualDeallocation) &&
         (isa<bufferization::DeallocOp, bufferization::DeallocTensorOp>(op) ||
          (op->getNumRegions() == 0 &&
           llvm::any_of(op->getOperands(), [&](Value operand) {
             return isa<BaseMemRefType>(operand.getType()) &&
                    hasEffect<MemoryEffects::Free>(op, operand);
           })));
}

/// Whether `op` is a pack or unpack op, or a transform op that creates them.
static bool needsPackLowering(Operation *op, bool hasSchedule) {
  return isa<linalg::PackOp, linalg::UnPackOp>(op) ||
         (hasSchedule && op->getName().getStringRef().starts_with(
                             "transform.structured.pack"));
}

static PassCall getPackLoweringPass() {
  return {kTransformInterpreter.str(),
          {("entry-point=" + kPackLoweringEntryPoint).str()}};
}

void attachDefaultSchedule(ModuleOp module, Passes passes) {
  auto isPackLowering = [](Operation *op) {
    auto symbol = dyn_cast<SymbolOpInterface>(op);
    return symbol && symbol.getNameAttr() == kPackLoweringEntryPoint;
  };
  if (llvm::is_contained(passes, getPackLoweringPass()) &&
      !containsOp(module, isPackLowering))
    attachSchedule(module,
                   *parseSourceString<ModuleOp>(kPackLoweringSchedule,
                                                module.getContext()),
                   kPackLoweringEntryPoint);
}

void selectDefaultPipeline(TestCase &testCase, bool hasSchedule) {
  ModuleOp module = *testCase.module;
  Pipeline pipeline;
  if (containsOp(module, isTosaOp))
    pipeline = llvm::cantFail(parsePipeline(kTosaLowering));
  if (containsOp(module, [&](Operation *op) {
        return needsPackLowering(op, hasSchedule);
      }))
    pipeline.push_back(getPackLoweringPass());
  if (containsOp(module, isAffineOnTensors))
    pipeline.push_back({"lower-affine"});
  if (containsOp(module, isElementwiseOnTensors))
    pipeline.push_back({"convert-elementwise-to-linalg"});
  Pipeline bufferization = getDefaultPipeline();
  if (containsOp(module, isUnmarkedDeallocation))
    bufferization.resize(1);
  llvm::append_range(pipeline, bufferization);
  attachDefaultSchedule(module, pipeline);
  testCase.pipeline = std::move(pipeline);
}

} // namespace bufsmith
