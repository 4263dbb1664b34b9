#include "Toy.h"

#include "mlir/Dialect/Bufferization/IR/DstBufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

#include <cstdlib>

#include "ToyDialect.cpp.inc"

#define GET_OP_CLASSES
#include "ToyOps.cpp.inc"

using namespace mlir;
using namespace mlir::bufferization;

namespace toy {
namespace {

struct ScatterModel
    : DstBufferizableOpInterfaceExternalModel<ScatterModel, ScatterOp> {
  /// The mistake is to think that a destination is only written. The elements
  /// that no index names are kept, so a new buffer needs a copy of them.
  bool bufferizesToMemoryRead(Operation *op, OpOperand &operand,
                              const AnalysisState &) const {
    static const bool isMistaken = std::getenv("TOY_MISTAKE");
    return !isMistaken || &operand != &cast<ScatterOp>(op).getDestMutable();
  }

  LogicalResult bufferize(Operation *op, RewriterBase &rewriter,
                          const BufferizationOptions &options,
                          BufferizationState &state) const {
    SmallVector<Value> buffers;
    for (Value operand : op->getOperands()) {
      FailureOr<Value> buffer = getBuffer(rewriter, operand, options, state);
      if (failed(buffer))
        return failure();
      buffers.push_back(*buffer);
    }
    ScatterOp::create(rewriter, op->getLoc(), TypeRange(), buffers);
    replaceOpWithBufferizedValues(rewriter, op, buffers.back());
    return success();
  }
};

} // namespace

void ToyDialect::initialize() {
  addOperations<ScatterOp>();
  ScatterOp::attachInterface<ScatterModel>(*getContext());
}

LogicalResult ScatterOp::verify() {
  if (!getElementTypeOrSelf(getIndices()).isIndex())
    return emitOpError("needs indices of type index");
  if (!llvm::all_equal(llvm::map_range(
          getOperandTypes(), [](Type type) { return isa<TensorType>(type); })))
    return emitOpError("needs only tensors or only buffers");
  return success();
}

void ScatterOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  if (getResult())
    return;
  effects.emplace_back(MemoryEffects::Read::get(), &getUpdatesMutable());
  effects.emplace_back(MemoryEffects::Read::get(), &getIndicesMutable());
  effects.emplace_back(MemoryEffects::Write::get(), &getDestMutable());
}

void registerPasses() {
  PassPipelineRegistration<>(
      "toy-compile", "Bufferize whole functions", [](OpPassManager &manager) {
        OneShotBufferizePassOptions options;
        options.bufferizeFunctionBoundaries = true;
        options.allowReturnAllocsFromLoops = true;
        manager.addPass(createOneShotBufferizePass(options));
      });
}

} // namespace toy
