#include "reducers/SimpleOpBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace bufsmith {

SmallVector<Value> SimpleOpBuilder::buildIndices(Value tensor, int position) {
  auto entryBuilder =
      OpBuilder::atBlockBegin(&op->getParentOfType<func::FuncOp>().front());
  return llvm::map_to_vector(candidate.getSizes(tensor),
                             [&](int64_t size) -> Value {
                               return arith::ConstantIndexOp::create(
                                   entryBuilder, op->getLoc(),
                                   std::array<int64_t, kPositionCount>{
                                       0, size / 2, size - 1}[position]);
                             });
}

Value SimpleOpBuilder::buildRead(Value tensor, int position) {
  return tensor::ExtractOp::create(builder, tensor,
                                   buildIndices(tensor, position));
}

Value SimpleOpBuilder::buildInsert(Value scalar, Value tensor, int position) {
  return tensor::InsertOp::create(builder, scalar, tensor,
                                  buildIndices(tensor, position));
}

Value SimpleOpBuilder::buildFill(Value scalar, Value tensor) {
  return linalg::FillOp::create(builder, scalar, tensor).getResult(0);
}

Value SimpleOpBuilder::buildEmpty(Value original) {
  auto type = cast<RankedTensorType>(original.getType());
  return Candidate::convertValue(
      tensor::EmptyOp::create(builder, type.clone(candidate.getSizes(original)),
                              ValueRange()),
      type, op);
}

Value SimpleOpBuilder::buildIncrement(Value scalar) {
  if (!scalar.getType().isIntOrIndexOrFloat())
    return nullptr;
  Value step = candidate.makeFreshScalar(scalar.getType(), op);
  if (isa<FloatType>(scalar.getType()))
    return arith::AddFOp::create(builder, scalar, step);
  return arith::AddIOp::create(builder, scalar, step);
}

} // namespace bufsmith
