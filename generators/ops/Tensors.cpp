// Ops that create, read and write tensors, and `arith` ops on tensors.

#include "generators/ProgramBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace bufsmith {
namespace {

void buildFreshTensor(ProgramBuilder &b) {
  Dims shape = b.chance(50) ? b.anyTensor().shape : b.drawShape();
  b.freshTensor(shape, b.drawElement());
}

void buildEmpty(ProgramBuilder &b) {
  Dims shape = b.chance(70) ? b.anyTensor().shape : b.drawShape();
  b.update(b.emptyTensor(shape, b.drawElement()));
}

void buildExtract(ProgramBuilder &b) {
  if (Value element = b.readElement(b.readableTensor()))
    b.addScalar(element);
}

const Shaped *buildInsert(ProgramBuilder &b, const Shaped &tensor) {
  if (tensor.count() == 0)
    return nullptr;
  Value element = b.scalar(tensor.element());
  return &b.addUpdate(b.create<tensor::InsertOp>(element, tensor.value,
                                                 b.indicesInto(tensor.shape)),
                      tensor, tensor.count() == 1);
}

/// Reads an element and then overwrites it. If that is wrongly done in place,
/// the next iteration of any enclosing loop reads the new value.
const Shaped *buildExchange(ProgramBuilder &b, const Shaped &tensor) {
  if (tensor.count() == 0 || !tensor.specified)
    return nullptr;
  Value element = b.scalar(tensor.element());
  Values indices = b.indicesInto(tensor.shape);
  b.addScalar(b.create<tensor::ExtractOp>(tensor.value, indices));
  return &b.addUpdate(
      b.create<tensor::InsertOp>(element, tensor.value, indices), tensor);
}

/// Builds `region`, which yields one element for each index of `shape`.
void buildElementBody(ProgramBuilder &b, Region &region,
                      ArrayRef<int64_t> shape, Type element, bool usesIndices) {
  Block &block = region.emplaceBlock();
  int64_t count = llvm::product_of(shape);
  bool hasTensorOps = b.canNest(count) && b.chance(b.policy.tensorOpsInBodies);
  ProgramBuilder::Scope body(b, &block, count, /*unordered=*/true);
  Values inputs;
  for (int64_t size : shape) {
    Value index = block.addArgument(b.ir.getIndexType(), b.location());
    if (!usesIndices)
      continue;
    b.addIndex({index, 0, std::max<int64_t>(size - 1, 0)});
    if (b.chance(60))
      inputs.push_back(index);
  }
  if (hasTensorOps)
    b.statements(1 + b.regionSize());
  else if (usesIndices && !b.pools().tensors.empty() && b.chance(50))
    buildExtract(b);
  Location loc = b.location();
  tensor::YieldOp::create(b.ir, loc, body.digest(element, inputs));
}

void buildGenerate(ProgramBuilder &b) {
  Dims shape = b.drawShape();
  RankedTensorType type = b.drawType(shape, b.drawElement());
  if (!b.constraints.allows(Construct::DefaultMemorySpace))
    return;
  auto op = b.create<tensor::GenerateOp>(type, b.dynamicSizes(type, shape));
  buildElementBody(b, op.getBody(), shape, type.getElementType(), true);
  b.addFresh(op, shape);
}

void buildPad(ProgramBuilder &b) {
  const Shaped &source = b.readableTensor();
  if (source.rank() == 0 || source.count() > 24)
    return;
  Dims shape = source.shape;
  Dims typeShape(source.type().getShape());
  SmallVector<OpFoldResult> low;
  SmallVector<OpFoldResult> high;
  for (auto [size, typeSize] : llvm::zip(shape, typeShape)) {
    bool isStatic = ShapedType::isStatic(typeSize);
    for (auto *side : {&low, &high}) {
      int64_t amount = b.chance(60) ? 0 : b.random.range(1, 2);
      side->push_back(b.staticOrDynamic(amount));
      isStatic &= isa<Attribute>(side->back());
      size += amount;
    }
    typeSize = isStatic || b.chance(20) ? size : ShapedType::kDynamic;
  }
  auto op = b.create<tensor::PadOp>(source.type().clone(typeShape),
                                    source.value, low, high, b.chance(20));
  buildElementBody(b, op.getRegion(), shape, source.element(), b.chance(50));
  b.addFresh(op, shape);
}

void buildConcat(ProgramBuilder &b) {
  const Shaped &first = b.readableTensor();
  if (first.rank() == 0 || first.count() > 24)
    return;
  size_t axis = b.random.below(first.rank());
  Dims shape = first.shape;
  Values inputs{first.value};
  while (inputs.size() < 3 && b.chance(inputs.size() == 1 ? 90 : 25)) {
    Dims part = first.shape;
    if (b.chance(40))
      part[axis] = b.drawSize();
    inputs.push_back(b.tensorOf(part, first.element()).value);
    shape[axis] += part[axis];
  }
  b.addFresh(b.create<tensor::ConcatOp>(first.type().clone(b.hide(shape)), axis,
                                        inputs),
             shape);
}

void buildCast(ProgramBuilder &b) {
  const Shaped &source = b.anyTensor();
  Dims shape = source.shape;
  for (int64_t &size : shape)
    size = b.chance(50) ? ShapedType::kDynamic : size;
  auto type = RankedTensorType::get(shape, source.element(),
                                    b.random.pick(b.policy.encodings));
  b.addUpdate(b.create<tensor::CastOp>(type, source.value), source);
}

void buildDim(ProgramBuilder &b) {
  const Shaped &source = b.anyTensor();
  if (source.rank() == 0)
    return;
  auto lastDim = static_cast<int64_t>(source.rank()) - 1;
  b.addScalar(b.create<tensor::DimOp>(source.value, b.indexWithin(0, lastDim)));
}

void buildTensorSelect(ProgramBuilder &b) {
  const Shaped &first = b.readableTensor();
  const Shaped &second = b.tensorOf(first.shape, first.element());
  Value other = b.castTo(second, first.type());
  ValueSpec spec = ValueSpec::of(first);
  spec.bases |= second.bases;
  b.adopt(b.create<arith::SelectOp>(b.condition(), first.value, other), spec);
}

void copyToSpace(ProgramBuilder &b, Attribute space) {
  const Shaped &source = b.anyTensor();
  b.addFresh(b.create<bufferization::AllocTensorOp>(
                 cast<TensorType>(source.type()), ValueRange(), source.value,
                 cast_or_null<IntegerAttr>(space)),
             source.shape, source.specified);
}

void buildTensorCopy(ProgramBuilder &b) { copyToSpace(b, nullptr); }

/// A program that has memory spaces often moves data between them.
void moveToSpace(ProgramBuilder &b) {
  if (Attribute space = b.random.pick(b.policy.spaces))
    copyToSpace(b, space);
}

void buildScalarArithmetic(ProgramBuilder &b) {
  Type type = b.drawElement();
  Value lhs = b.scalar(type);
  b.addScalar(b.combine(type, {lhs, b.scalar(type)}));
}

void buildElementwiseArithmetic(ProgramBuilder &b) {
  const Shaped &lhs = b.readableTensor();
  if (!b.constraints.allows(Construct::ElementwiseOnTensors) ||
      !isNumber(lhs.element()))
    return;
  Value rhs = b.castTo(b.tensorOf(lhs.shape, lhs.element()), lhs.type());
  Value result;
  if (isa<FloatType>(lhs.element()))
    result = b.create<arith::AddFOp>(lhs.value, rhs);
  else if (b.chance(85))
    result = b.create<arith::AddIOp>(lhs.value, rhs);
  else
    result = b.create<arith::SelectOp>(
        b.create<arith::CmpIOp>(arith::CmpIPredicate::slt, lhs.value, rhs), rhs,
        lhs.value);
  b.addFresh(result, lhs.shape);
}

void buildIndexCast(ProgramBuilder &b) {
  const Shaped &source = b.readableTensor();
  if (!source.element().isIntOrIndex() ||
      !b.constraints.allows(Construct::ElementCast))
    return;
  Type element = source.element().isIndex() ? Type(b.ir.getI32Type())
                                            : b.ir.getIndexType();
  b.addAlias(
      b.create<arith::IndexCastOp>(source.type().clone(element), source.value),
      source.shape, source);
}

} // namespace

void addTensorOps(OpTable &table) {
  using enum Family;
  table.insert(
      table.end(),
      {{"arith.addi", Scalars, 4, buildScalarArithmetic, OpEntry::OnBuffers},
       {"arith.addi/tensors", Scalars, 8, buildElementwiseArithmetic},
       {"arith.index_cast", Scalars, 1, buildIndexCast},
       {"arith.constant", Tensors, 6, buildFreshTensor},
       {"tensor.empty", Tensors, 8, buildEmpty},
       {"tensor.extract", Tensors, 16, buildExtract},
       {"tensor.insert", Tensors, 16, buildInsert, OpEntry::CopyFree},
       {"tensor.insert/exchange", Tensors, 8, buildExchange},
       {"tensor.generate", Tensors, 3, buildGenerate},
       {"tensor.cast", Tensors, 4, buildCast},
       {"tensor.dim", Tensors, 1, buildDim},
       {"bufferization.alloc_tensor", Tensors, 2, buildTensorCopy},
       {"bufferization.alloc_tensor/space", Tensors, 12, moveToSpace},
       {"arith.select", Branches, 8, buildTensorSelect},
       {"tensor.pad", Reshapes, 5, buildPad},
       {"tensor.concat", Reshapes, 5, buildConcat}});
}

} // namespace bufsmith
