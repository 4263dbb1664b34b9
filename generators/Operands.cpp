// The methods of `ProgramBuilder` that select and create tensor and buffer
// operands.

#include "generators/ProgramBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace bufsmith {

static MemRefType getTypeWithDynamicLayout(MemRefType type) {
  return cast<MemRefType>(bufferization::getMemRefTypeWithFullyDynamicLayout(
      RankedTensorType::get(type.getShape(), type.getElementType())));
}

static bool hasIdentityLayout(Type buffer) {
  return cast<MemRefType>(buffer).getLayout().isIdentity();
}

int64_t ProgramBuilder::drawSize() {
  if (chance(policy.degenerate / 2))
    return chance(25) ? 0 : 1;
  return random.pick(policy.sizes);
}

Dims ProgramBuilder::drawShape() {
  Dims shape(chance(75) ? policy.maxRank : random.range(0, policy.maxRank));
  for (int64_t &size : shape)
    size = drawSize();
  return shape;
}

Dims ProgramBuilder::hide(ArrayRef<int64_t> shape) {
  Dims typeShape(shape);
  for (int64_t &size : typeShape)
    if (chance(policy.dynamic))
      size = ShapedType::kDynamic;
  return typeShape;
}

RankedTensorType ProgramBuilder::drawType(ArrayRef<int64_t> shape,
                                          Type element) {
  Dims typeShape = hide(shape);
  return RankedTensorType::get(typeShape, element,
                               random.pick(policy.encodings));
}

Values ProgramBuilder::dynamicSizes(ShapedType type, ArrayRef<int64_t> shape) {
  Values sizes;
  for (auto [dim, size] : llvm::enumerate(shape))
    if (type.isDynamicDim(dim))
      sizes.push_back(index(size));
  return sizes;
}

const Shaped &ProgramBuilder::addToPool(Shaped value) {
  Shaped &stored = shapedValues.emplace_back(std::move(value));
  if (!stored.root)
    stored.root = &stored;
  // The tensors of a copy-free chain must have no user outside the chain.
  if (!constraints.copyFree)
    (stored.isBuffer() ? pools().buffers : pools().tensors).push_back(&stored);
  return stored;
}

const Shaped &ProgramBuilder::addFresh(Value value, ArrayRef<int64_t> shape,
                                       bool specified) {
  return addToPool(
      {value, Dims(shape), specified, uint64_t{1} << (allocationCount++ % 64)});
}

const Shaped &ProgramBuilder::addAlias(Value value, ArrayRef<int64_t> shape,
                                       const Shaped &source) {
  return addToPool({value, Dims(shape), source.specified, source.bases});
}

const Shaped &ProgramBuilder::addUpdate(Value value, const Shaped &destination,
                                        bool overwrites) {
  return addToPool({value, destination.shape,
                    destination.specified || overwrites, destination.bases,
                    destination.root});
}

const Shaped *ProgramBuilder::adopt(Value value, const ValueSpec &spec) {
  if (auto unranked = dyn_cast<UnrankedTensorType>(spec.type))
    value = create<tensor::CastOp>(
        drawType(spec.shape, unranked.getElementType()), value);
  if (spec.isShaped())
    return &addToPool({value, spec.shape, spec.specified,
                       isa<MemRefType>(spec.type) ? ~uint64_t{0} : spec.bases});
  addScalar(value);
  return nullptr;
}

SmallVector<const Shaped *> ProgramBuilder::adoptAll(ValueRange values,
                                                     const ValueSpecs &specs) {
  SmallVector<const Shaped *> adopted;
  for (auto [value, spec] : llvm::zip(values, specs))
    adopted.push_back(adopt(value, spec));
  return adopted;
}

const Shaped *ProgramBuilder::pick(ArrayRef<const Shaped *> pool,
                                   Filter filter) {
  // Searching only the newest values makes the cost of an op independent of the
  // program size.
  constexpr size_t kWindowSize = 48;
  SmallVector<const Shaped *, kWindowSize> candidates;
  for (const Shaped *value : pool.take_back(kWindowSize))
    if (filter(*value))
      candidates.push_back(value);
  if (candidates.empty())
    return nullptr;
  auto isNonAliasing = [&](const Shaped *value) {
    return !(value->bases & lastBases);
  };
  if (chance(policy.aliasing) && !llvm::all_of(candidates, isNonAliasing))
    llvm::erase_if(candidates, isNonAliasing);
  const Shaped *picked = random.pick(
      ArrayRef(candidates).take_back(chance(policy.recency) ? 2 : kWindowSize));
  lastBases = picked->bases;
  return picked;
}

const Shaped &ProgramBuilder::anyTensor() {
  if (const Shaped *tensor =
          pick(pools().tensors, [](const Shaped &) { return true; }))
    return *tensor;
  return readableTensor();
}

const Shaped &ProgramBuilder::readableTensor() {
  if (const Shaped *tensor =
          pick(pools().tensors, std::mem_fn(&Shaped::specified)))
    return *tensor;
  Dims shape = drawShape();
  return freshTensor(shape, drawElement());
}

const Shaped &ProgramBuilder::tensorOf(ArrayRef<int64_t> shape, Type element) {
  auto isReadable = [&](const Shaped &tensor) {
    return tensor.specified && tensor.element() == element;
  };
  if (chance(85))
    if (const Shaped *match = pick(pools().tensors, [&](const Shaped &tensor) {
          return isReadable(tensor) && ArrayRef(tensor.shape) == shape;
        }))
      return *match;
  if (chance(70))
    if (const Shaped *larger = pick(pools().tensors, [&](const Shaped &tensor) {
          return isReadable(tensor) && tensor.rank() >= shape.size();
        }))
      if (std::optional<SliceParameters> slice = drawPlace(*larger, shape))
        return extractSlice(*larger, *slice);
  return freshTensor(shape, element);
}

Value ProgramBuilder::tensorOfType(ArrayRef<int64_t> shape, Type type) {
  if (constraints.copyFree)
    return parameter({type, Dims(shape)});
  return castTo(tensorOf(shape, getElementTypeOrSelf(type)), type);
}

const Shaped &ProgramBuilder::emptyTensor(ArrayRef<int64_t> shape,
                                          Type element) {
  RankedTensorType type = drawType(shape, element);
  Values sizes = dynamicSizes(type, shape);
  auto space = cast_or_null<IntegerAttr>(random.pick(policy.spaces));
  if (space || chance(20))
    return addFresh(
        create<bufferization::AllocTensorOp>(type, sizes, Value(), space),
        shape, false);
  return addFresh(create<tensor::EmptyOp>(type, sizes), shape, false);
}

const Shaped &ProgramBuilder::computedTensor(ArrayRef<int64_t> shape,
                                             Type element) {
  // A scratch tensor is often used more than once.
  const Shaped *scratch = pick(pools().tensors, [&](const Shaped &tensor) {
    return tensor.value.getDefiningOp<tensor::EmptyOp>() &&
           ArrayRef(tensor.shape) == shape && tensor.element() == element;
  });
  if (!scratch || chance(40))
    scratch = &emptyTensor(shape, element);
  for (int attempt = 0; attempt < 2; ++attempt)
    if (const Shaped &written = update(*scratch); written.specified)
      return written;
  return tensorOf(shape, element);
}

const Shaped &ProgramBuilder::freshTensor(ArrayRef<int64_t> shape,
                                          Type element) {
  RankedTensorType type = drawType(shape, element);
  bool needsMemorySpace = !constraints.allows(Construct::DefaultMemorySpace) ||
                          policy.spaces.size() > 1;
  if (constraints.copyFree ||
      (!needsMemorySpace && function->isEntry && chance(30)))
    return addFresh(parameter({type, Dims(shape)}), shape);

  int64_t choice =
      needsMemorySpace &&
              (!constraints.allows(Construct::DefaultMemorySpace) || chance(70))
          ? 0
          : random.range(0, 9);
  int64_t count = llvm::product_of(shape);
  RankedTensorType staticType = type.clone(shape);
  if (choice < 3 && !isa<VectorType>(element)) {
    const Shaped &empty = emptyTensor(shape, element);
    Value value = scalar(element);
    return addUpdate(create<linalg::FillOp>(value, empty.value).getResult(0),
                     empty, true);
  }
  Value value;
  if (choice < 7 && isNumber(element)) {
    Location loc = location();
    value = arith::ConstantOp::create(ir, loc, distinctElements(staticType));
  } else if ((count <= 6 && choice < 9) ||
             (count > 0 && !isNumber(element) &&
              !constraints.allows(kAggregateSplat))) {
    Values elements;
    for (int64_t i = 0; i < count; ++i)
      elements.push_back(scalar(element));
    value = create<tensor::FromElementsOp>(staticType, elements);
  } else {
    Value splat = scalar(element);
    return addFresh(
        create<tensor::SplatOp>(splat, type, dynamicSizes(type, shape)), shape);
  }
  if (type != staticType)
    value = create<tensor::CastOp>(type, value);
  return addFresh(value, shape);
}

Value ProgramBuilder::privateBuffer(ArrayRef<int64_t> shape, Type element) {
  auto type = MemRefType::get(hide(shape), element);
  Value buffer = create<memref::AllocOp>(type, dynamicSizes(type, shape));
  Value value = scalar(element);
  // `linalg.fill` would treat a vector as a shaped operand, not as a scalar.
  if (isa<VectorType>(element))
    create<linalg::MapOp>(ValueRange(), buffer,
                          [&](OpBuilder &body, Location loc, ValueRange) {
                            linalg::YieldOp::create(body, loc, value);
                          });
  else
    create<linalg::FillOp>(value, buffer);
  return buffer;
}

const Shaped &ProgramBuilder::freshBuffer(ArrayRef<int64_t> shape,
                                          Type element) {
  if (!function->isEntry || isPure || chance(75))
    return addFresh(privateBuffer(shape, element), shape);
  auto type = MemRefType::get(hide(shape), element);
  return addFresh(parameter({chance(40) ? getTypeWithDynamicLayout(type) : type,
                             Dims(shape)}),
                  shape);
}

const Shaped &ProgramBuilder::anyBuffer() {
  if (const Shaped *buffer =
          pick(pools().buffers, [](const Shaped &) { return true; }))
    return *buffer;
  Dims shape = drawShape();
  return freshBuffer(shape, drawElement());
}

const Shaped &ProgramBuilder::newestUpdate(const Shaped &tensor) {
  auto pool = llvm::reverse(pools().tensors);
  auto newest = llvm::find_if(pool, [&](const Shaped *other) {
    return other->root == tensor.root &&
           (other->specified || !tensor.specified);
  });
  return *(newest == pool.end() ? &tensor : *newest);
}

Value ProgramBuilder::castTo(const Shaped &value, Type type) {
  if (value.type() == type)
    return value.value;
  if (value.isBuffer())
    return create<memref::CastOp>(type, value.value);
  return create<tensor::CastOp>(type, value.value);
}

Value ProgramBuilder::readElement(const Shaped &source) {
  if (source.count() == 0)
    return nullptr;
  Values indices = indicesInto(source.shape);
  if (source.isBuffer())
    return create<memref::LoadOp>(source.value, indices);
  return create<tensor::ExtractOp>(source.value, indices);
}

ValueSpec ProgramBuilder::bufferSlot(const Shaped &buffer) {
  auto type = MemRefType::get(hide(buffer.shape), buffer.element());
  return {hasIdentityLayout(buffer.type()) && chance(70)
              ? type
              : getTypeWithDynamicLayout(type),
          buffer.shape};
}

ValueSpecs ProgramBuilder::drawSlots(Values *values, bool takesTensors) {
  ValueSpecs specs;
  auto addSpec = [&](const ValueSpec &spec, auto makeValue) {
    specs.push_back(spec);
    if (values)
      values->push_back(makeValue());
  };
  do {
    if (!constraints.allows(Construct::Tensor) || !takesTensors ||
        (!pools().buffers.empty() && chance(30))) {
      const Shaped &buffer = anyBuffer();
      ValueSpec spec = bufferSlot(buffer);
      addSpec(spec, [&] { return castTo(buffer, spec.type); });
    } else {
      const Shaped &tensor =
          values && chance(15) ? anyTensor() : readableTensor();
      ValueSpec spec = ValueSpec::of(tensor);
      if (chance(policy.unranked))
        spec.type = UnrankedTensorType::get(tensor.element());
      addSpec(spec, [&] { return castTo(tensor, spec.type); });
    }
  } while (specs.size() < 4 && chance(30));
  if (chance(50)) {
    Type type = drawElement();
    addSpec({type}, [&] { return scalar(type); });
  }
  return specs;
}

Value ProgramBuilder::valueFor(const ValueSpec &spec) {
  if (spec.range && spec.type.isInteger(1))
    return condition();
  if (spec.range)
    return spec.range->first == spec.range->second
               ? index(spec.range->first)
               : indexWithin(spec.range->first, spec.range->second);
  if (!spec.isShaped())
    return scalar(spec.type);
  Type element = getElementTypeOrSelf(spec.type);
  auto type = dyn_cast<MemRefType>(spec.type);
  if (!type)
    return tensorOfType(spec.shape, spec.type);
  const Shaped *buffer = pick(pools().buffers, [&](const Shaped &candidate) {
    return candidate.shape == spec.shape && candidate.element() == element &&
           (hasIdentityLayout(candidate.type()) || !hasIdentityLayout(type));
  });
  if (!buffer || chance(40))
    buffer = &addFresh(privateBuffer(spec.shape, element), spec.shape);
  return castTo(*buffer, type);
}

Values ProgramBuilder::valuesFor(const ValueSpecs &specs, Scope &region) {
  Values values;
  for (const ValueSpec &spec : specs)
    values.push_back(spec.isShaped() ? valueFor(spec)
                                     : region.digest(spec.type));
  return values;
}

Values ProgramBuilder::nextIteration(const ValueSpecs &specs,
                                     ArrayRef<const Shaped *> arguments,
                                     Scope &body) {
  Values values(specs.size());
  for (auto [value, spec, argument] : llvm::zip(values, specs, arguments)) {
    if (!argument)
      continue;
    if (argument->isBuffer() || chance(policy.nonEquivalentYields)) {
      value = valueFor(spec);
      continue;
    }
    const Shaped &newest = newestUpdate(*argument);
    value = castTo(&newest == argument && chance(85) ? update(newest) : newest,
                   spec.type);
  }
  for (auto [value, spec] : llvm::zip(values, specs))
    if (!value)
      value = body.digest(spec.type);
  return values;
}

} // namespace bufsmith
