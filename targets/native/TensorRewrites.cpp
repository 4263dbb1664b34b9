#include "targets/native/Rewrites.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace bufsmith {

static Value viewAsTensor(OpBuilder &builder, Value buffer) {
  return bufferization::ToTensorOp::create(
      builder, buffer.getLoc(),
      memref::getTensorTypeFromMemRefType(buffer.getType()), buffer);
}

/// Replaces `op` by a copy of `tensor` into `buffer`.
static void copyToBuffer(IRRewriter &rewriter, Operation *op, Value tensor,
                         Value buffer) {
  rewriter.replaceOpWithNewOp<bufferization::MaterializeInDestinationOp>(
      op, TypeRange(), tensor, buffer, /*restrict=*/false, /*writable=*/true);
}

/// MLIR decomposes a softmax only on tensors.
static void decomposeSoftmax(IRRewriter &rewriter, linalg::SoftmaxOp op) {
  Value output = op.getOutput();
  for (OpOperand &operand : op->getOpOperands())
    if (isa<MemRefType>(operand.get().getType()))
      operand.set(viewAsTensor(rewriter, operand.get()));
  Value result = op.decomposeOperation(rewriter).value().front();
  if (op->getNumResults() > 0)
    return rewriter.replaceOp(op, result);
  copyToBuffer(rewriter, op, result, output);
}

void decomposeLinalg(ModuleOp module) {
  rewriteEach<linalg::SoftmaxOp>(module, decomposeSoftmax);
  // Bufferization assumes that a map does not read its init.
  rewriteEach<linalg::MapOp>(
      module, [](IRRewriter &rewriter, linalg::MapOp op) {
        if (op.hasPureTensorSemantics())
          std::ignore = linalg::generalizeNamedOp(rewriter, op);
      });
  // An op whose lowering fails stays, and the pass that later rejects it
  // reports its name.
  rewriteEach<linalg::PackOp>(
      module, [](IRRewriter &rewriter, linalg::PackOp op) {
        std::ignore = linalg::lowerPack(rewriter, op,
                                        /*lowerPadLikeWithInsertSlice=*/false);
      });
  rewriteEach<linalg::UnPackOp>(module, [](IRRewriter &rewriter,
                                           linalg::UnPackOp op) {
    std::ignore = linalg::lowerUnPack(rewriter, op,
                                      /*lowerUnpadLikeWithExtractSlice=*/false);
  });
}

static Type convertToBufferType(Type type) {
  auto tensor = dyn_cast<TensorType>(type);
  return tensor ? bufferization::getMemRefTypeWithFullyDynamicLayout(tensor)
                : type;
}

/// Changes the type of a tensor `value` to a buffer, and gives its users a
/// tensor view of it.
static void retypeAsBuffer(OpBuilder &builder, Value value) {
  if (!isa<TensorType>(value.getType()))
    return;
  value.setType(convertToBufferType(value.getType()));
  builder.setInsertionPointAfterValue(value);
  Value view = viewAsTensor(builder, value);
  value.replaceAllUsesExcept(view, view.getDefiningOp());
}

static void convertOperandsAndResults(IRRewriter &rewriter, Operation *op) {
  for (OpOperand &operand : op->getOpOperands())
    if (Value value = operand.get(); isa<TensorType>(value.getType()))
      operand.set(bufferization::ToBufferOp::create(
          rewriter, op->getLoc(), convertToBufferType(value.getType()), value,
          /*read_only=*/true));
  for (Value result : op->getResults())
    retypeAsBuffer(rewriter, result);
}

static MemRefType getGlobalBufferType(Type type) {
  auto tensor = cast<RankedTensorType>(type);
  return MemRefType::get(tensor.getShape(), tensor.getElementType());
}

template <typename Op>
static Value createGetGlobal(OpBuilder &builder, Op op, Type type) {
  return memref::GetGlobalOp::create(builder, op.getLoc(),
                                     getGlobalBufferType(type),
                                     op.getGlobal().getLeafReference());
}

/// Replaces the load by a copy, so that a later store does not change the
/// loaded value.
template <typename Op>
static void loadGlobal(IRRewriter &rewriter, Op op) {
  if (auto type = dyn_cast<RankedTensorType>(op.getType()))
    rewriter.replaceOpWithNewOp<bufferization::AllocTensorOp>(
        op, type, ValueRange(),
        viewAsTensor(rewriter, createGetGlobal(rewriter, op, type)));
}

/// MLIR's own bufferization of a store may lose the stored value.
static void convertGlobals(ModuleOp module) {
  using namespace ml_program;
  rewriteEach<GlobalLoadOp>(module, loadGlobal<GlobalLoadOp>);
  rewriteEach<GlobalLoadConstOp>(module, loadGlobal<GlobalLoadConstOp>);
  rewriteEach<GlobalStoreOp>(
      module, [](IRRewriter &rewriter, GlobalStoreOp op) {
        if (Value value = op.getValue(); isa<RankedTensorType>(value.getType()))
          copyToBuffer(rewriter, op, value,
                       createGetGlobal(rewriter, op, value.getType()));
      });
  rewriteEach<GlobalOp>(module, [](IRRewriter &rewriter, GlobalOp op) {
    if (isa<RankedTensorType>(op.getType()))
      rewriter.replaceOpWithNewOp<memref::GlobalOp>(
          op, op.getSymName(), op.getSymVisibilityAttr(),
          getGlobalBufferType(op.getType()),
          op.getValue().value_or(rewriter.getUnitAttr()), !op.getIsMutable(),
          /*alignment=*/nullptr);
  });
}

/// MLIR creates an invalid allocation when it copies into a partly dynamic
/// layout.
static void copyIntoLayout(IRRewriter &rewriter, bufferization::ToBufferOp op) {
  auto type = dyn_cast<MemRefType>(op.getType());
  auto view = op.getTensor().getDefiningOp<bufferization::ToTensorOp>();
  Type dynamicLayoutType = convertToBufferType(op.getTensor().getType());
  if (!type || type == dynamicLayoutType ||
      type.getLayout().getAffineMap().getNumSymbols() == 0 ||
      (view && view.getBuffer().getType() == type))
    return;
  Value buffer = bufferization::ToBufferOp::create(
      rewriter, op.getLoc(), dynamicLayoutType, op.getTensor(),
      /*read_only=*/true);
  rewriter.replaceOpWithNewOp<bufferization::CloneOp>(op, type, buffer);
}

static Value createCopy(OpBuilder &builder, Value tensor) {
  auto type = dyn_cast<RankedTensorType>(tensor.getType());
  if (!type)
    return tensor;
  return bufferization::AllocTensorOp::create(builder, tensor.getLoc(), type,
                                              ValueRange(), tensor);
}

/// Without the analysis, MLIR treats the buffer of every tensor as writable.
static void copyIfWritable(IRRewriter &rewriter, bufferization::ToBufferOp op) {
  if (!op.getReadOnly() &&
      !op.getTensor().getDefiningOp<bufferization::ToTensorOp>())
    op.getTensorMutable().set(createCopy(rewriter, op.getTensor()));
}

/// An op that folds to its operand would see later writes to that buffer.
static void copyElementwise(IRRewriter &rewriter, Operation *op) {
  if (!OpTrait::hasElementwiseMappableTraits(op) || op->getNumOperands() == 0 ||
      !llvm::all_of(op->getOperandTypes(), llvm::IsaPred<RankedTensorType>))
    return;
  for (OpOperand &operand : op->getOpOperands())
    operand.set(createCopy(rewriter, operand.get()));
}

/// MLIR's bufferization ignores the mask, and loses the elements that are not
/// written.
static void writeMasked(IRRewriter &rewriter, vector::TransferWriteOp op) {
  if (!op.getMask() || !op.getResult())
    return;
  Value buffer = bufferization::ToBufferOp::create(
      rewriter, op.getLoc(), convertToBufferType(op.getBase().getType()),
      createCopy(rewriter, op.getBase()));
  vector::TransferWriteOp::create(
      rewriter, op.getLoc(), op.getValueToStore(), buffer, op.getIndices(),
      op.getPermutationMapAttr(), op.getMask(), op.getInBoundsAttr());
  rewriter.replaceOp(op, viewAsTensor(rewriter, buffer));
}

void prepareRemainingTensors(ModuleOp module) {
  rewriteEach<bufferization::ToBufferOp>(module, copyIfWritable);
  rewriteEach<Operation *>(module, copyElementwise);
  rewriteEach<vector::TransferWriteOp>(module, writeMasked);
  rewriteEach<bufferization::ToBufferOp>(module, copyIntoLayout);
  // MLIR's own handling of calls needs the analysis, which is under test.
  rewriteEach<func::CallOp>(module, convertOperandsAndResults);
  rewriteEach<func::ReturnOp>(module, convertOperandsAndResults);
  rewriteEach<BranchOpInterface>(module, convertOperandsAndResults);
  OpBuilder builder(module.getContext());
  module.walk([&](Block *block) {
    if (!block->isEntryBlock() || isa<func::FuncOp>(block->getParentOp()))
      for (Value argument : block->getArguments())
        retypeAsBuffer(builder, argument);
  });
  module.walk([&](func::FuncOp function) {
    function.setType(builder.getFunctionType(
        llvm::map_to_vector(function.getArgumentTypes(), convertToBufferType),
        llvm::map_to_vector(function.getResultTypes(), convertToBufferType)));
  });
  convertGlobals(module);
}

} // namespace bufsmith
