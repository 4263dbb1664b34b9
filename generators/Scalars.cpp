// The methods of `ProgramBuilder` that select and create scalar and index
// operands.

#include "generators/ProgramBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace bufsmith {

Value ProgramBuilder::constant(TypedAttr attribute) {
  Value &value = function->constants[attribute];
  if (!value) {
    auto entry = OpBuilder::atBlockBegin(&function->op->getRegion(0).front());
    value = arith::ConstantOp::create(entry, location(), attribute);
  }
  return value;
}

/// `number` wraps around, so that the context does not fill with constants and
/// even a bf16 represents it exactly.
static TypedAttr getNumberAttr(Type type, int64_t number) {
  number = 1 + (number % 120);
  if (isa<FloatType>(type))
    return FloatAttr::get(type, static_cast<double>(number));
  return IntegerAttr::get(type,
                          type.isInteger(1) ? (number % 3 ? 1 : 0) : number);
}

DenseElementsAttr ProgramBuilder::distinctElements(ShapedType type) {
  // Passes merge constants and globals that are equal.
  DenseElementsAttr &last = lastElements[type];
  if (last && chance(15))
    return last;
  auto vector = dyn_cast<VectorType>(type);
  int64_t count = (vector && vector.isScalable()) || chance(10)
                      ? std::min<int64_t>(type.getNumElements(), 1)
                      : type.getNumElements();
  SmallVector<Attribute> elements;
  for (int64_t i = 0; i < count; ++i)
    elements.push_back(getNumberAttr(type.getElementType(), nextNumber()));
  return last = DenseElementsAttr::get(type, elements);
}

Value ProgramBuilder::constantIndex(int64_t value) {
  return constant(ir.getIndexAttr(value));
}

Value ProgramBuilder::index(int64_t value) {
  if (!chance(policy.hidden))
    return constantIndex(value);
  if (chance(15))
    if (const Shaped *source = pick(pools().tensors, [&](const Shaped &tensor) {
          return llvm::is_contained(tensor.shape, value);
        }))
      return create<tensor::DimOp>(
          source->value, constantIndex(llvm::find(source->shape, value) -
                                       source->shape.begin()));
  return indexWithin(value, value);
}

OpFoldResult ProgramBuilder::staticOrDynamic(int64_t value) {
  if (chance(policy.dynamic))
    return index(value);
  return ir.getIndexAttr(value);
}

Value ProgramBuilder::indexWithin(int64_t low, int64_t high) {
  if (low < high && !pools().indices.empty() && chance(60)) {
    Index known =
        chance(60) ? pools().indices.back() : random.pick(pools().indices);
    if (known.low >= low && known.high <= high)
      return known.value;
    if (low == 0 && chance(50))
      return create<arith::RemUIOp>(known.value, constantIndex(high + 1));
  }
  if (low < high && !chance(policy.hidden))
    return constantIndex(random.range(low, high));
  ValueSpec spec{.type = ir.getIndexType(), .range = std::pair(low, high)};
  for (auto [argumentIndex, known] : llvm::enumerate(function->parameters))
    if (known.type == spec.type && known.range == spec.range && chance(80))
      return function->op->getRegion(0).getArgument(argumentIndex);
  return parameter(spec);
}

Values ProgramBuilder::indicesInto(ArrayRef<int64_t> shape) {
  Values indices;
  for (int64_t size : shape)
    indices.push_back(size == 1 ? index(0) : indexWithin(0, size - 1));
  return indices;
}

Value ProgramBuilder::condition() {
  if (!pools().indices.empty() && chance(35)) {
    Index known = random.pick(pools().indices);
    auto predicate =
        random.pick({arith::CmpIPredicate::eq, arith::CmpIPredicate::ult});
    return create<arith::CmpIOp>(
        predicate, known.value,
        constantIndex(random.range(known.low, known.high)));
  }
  if (!pools().scalars.empty() && chance(15))
    if (Value bit = convertScalar(random.pick(pools().scalars), ir.getI1Type()))
      return bit;
  if (chance(8))
    return constant(ir.getBoolAttr(chance(50)));
  for (auto [argumentIndex, known] : llvm::enumerate(function->parameters))
    if (known.range && known.type.isInteger(1) && chance(35))
      return function->op->getRegion(0).getArgument(argumentIndex);
  return parameter({.type = ir.getI1Type(), .range = std::pair(0, 1)});
}

Value ProgramBuilder::freshScalar(Type type) {
  if (isNumber(type) && chance(85))
    return constant(getNumberAttr(type, nextNumber()));
  if (auto vector = dyn_cast<VectorType>(type))
    return constant(distinctElements(vector));
  if (auto complex = dyn_cast<ComplexType>(type)) {
    Value real = scalar(complex.getElementType());
    return create<complex::CreateOp>(type, real,
                                     freshScalar(complex.getElementType()));
  }
  return parameter({type});
}

Value ProgramBuilder::scalar(Type type) {
  if (chance(45))
    for (Value value : llvm::reverse(pools().scalars))
      if (value.getType() == type && chance(value.use_empty() ? 90 : 40))
        return value;
  // A value that differs in each iteration shows which iteration wrote it.
  if (!pools().indices.empty() && isNumber(type) && chance(40)) {
    Value varying = convertScalar(pools().indices.back().value, type);
    return buildArithmetic(varying, freshScalar(type));
  }
  return freshScalar(type);
}

/// Returns `value` converted to `type`, or null if there is no conversion. No
/// conversion can produce poison.
Value ProgramBuilder::convertScalar(Value value, Type type) {
  Type sourceType = value.getType();
  if (sourceType == type)
    return value;
  if (auto vector = dyn_cast<VectorType>(sourceType)) {
    Dims position(vector.getShape());
    for (int64_t &entry : position)
      entry = random.range(0, entry - 1);
    return convertScalar(create<vector::ExtractOp>(value, position), type);
  }
  if (isa<ComplexType>(sourceType))
    return convertScalar(create<complex::ReOp>(value), type);
  if (!isNumber(sourceType) || !isNumber(type))
    return nullptr;
  if (isa<FloatType>(sourceType)) {
    if (type.isInteger(1))
      return create<arith::CmpFOp>(arith::CmpFPredicate::OLT, value,
                                   freshScalar(sourceType));
    if (sourceType.isF64() && type.isF32())
      return create<arith::TruncFOp>(type, value);
    if (type.isF64() || type.isF32())
      return create<arith::ExtFOp>(type, value);
    return nullptr;
  }
  if (sourceType.isIndex() || type.isIndex()) {
    Type integer = isa<FloatType>(type) ? ir.getI32Type() : type;
    return convertScalar(create<arith::IndexCastOp>(integer, value), type);
  }
  if (isa<FloatType>(type))
    return create<arith::SIToFPOp>(type, value);
  if (sourceType.getIntOrFloatBitWidth() < type.getIntOrFloatBitWidth())
    return create<arith::ExtSIOp>(type, value);
  return create<arith::TruncIOp>(type, value);
}

/// Prefers ops that lose no information, so that a wrong operand changes the
/// result.
Value ProgramBuilder::buildArithmetic(Value lhs, Value rhs) {
  Type type = getElementTypeOrSelf(lhs);
  int64_t choice = random.range(0, 9);
  if (isa<ComplexType>(type))
    return choice < 6 ? Value(create<complex::AddOp>(lhs, rhs))
                      : create<complex::SubOp>(lhs, rhs);
  if (!isNumber(type) || (choice == 9 && chance(50)))
    return create<arith::SelectOp>(condition(), lhs, rhs);
  if (isa<FloatType>(type)) {
    if (choice < 6)
      return create<arith::AddFOp>(lhs, rhs);
    return choice < 9 ? Value(create<arith::SubFOp>(lhs, rhs))
                      : create<arith::MulFOp>(lhs, rhs);
  }
  if (choice < 5)
    return create<arith::AddIOp>(lhs, rhs);
  if (choice < 7)
    return create<arith::SubIOp>(lhs, rhs);
  return choice < 9 ? Value(create<arith::XOrIOp>(lhs, rhs))
                    : create<arith::MulIOp>(lhs, rhs);
}

Value ProgramBuilder::combine(Type type, ArrayRef<Value> inputs) {
  Value result;
  for (Value input : inputs)
    if (Value converted = convertScalar(input, type))
      result = result ? buildArithmetic(result, converted) : converted;
  if (!result)
    return scalar(type);
  return chance(25) ? buildArithmetic(result, freshScalar(type)) : result;
}

} // namespace bufsmith
