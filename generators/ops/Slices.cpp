// Slice ops, biased towards degenerate slices.

#include "generators/ProgramBuilder.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace bufsmith {

/// Returns the sizes of a slice of `parent` that has the shape `expected`, or
/// `std::nullopt`. A size of -1 marks a dropped unit dimension.
static std::optional<Dims> drawSizesForShape(Random &random,
                                             ArrayRef<int64_t> parent,
                                             ArrayRef<int64_t> expected) {
  for (int attempt = 0; attempt < 3 && expected.size() <= parent.size();
       ++attempt) {
    Dims sizes(expected);
    while (sizes.size() < parent.size())
      sizes.insert(sizes.begin() + random.below(sizes.size() + 1), -1);
    if (llvm::equal(sizes, parent, [](int64_t size, int64_t bound) {
          return std::abs(size) <= bound;
        }))
      return sizes;
  }
  return std::nullopt;
}

static Dims drawSizes(ProgramBuilder &b, ArrayRef<int64_t> parent) {
  Dims sizes(parent);
  if (b.chance(b.policy.degenerate))
    return sizes;
  for (int64_t &size : sizes) {
    if (size == 0 || b.chance(35))
      continue;
    if (b.chance(b.policy.degenerate / 4))
      size = 0;
    else
      size = b.chance(30) ? 1 : b.random.range(1, size);
    if (size == 1 && b.chance(40))
      size = -1;
  }
  return sizes;
}

std::optional<SliceParameters>
ProgramBuilder::drawPlace(const Shaped &parent,
                          std::optional<ArrayRef<int64_t>> expected) {
  std::optional<Dims> sizes =
      expected ? drawSizesForShape(random, parent.shape, *expected)
               : drawSizes(*this, parent.shape);
  if (!sizes || parent.rank() == 0)
    return std::nullopt;
  SliceParameters parameters;
  for (auto [drawn, bound] : llvm::zip(*sizes, parent.shape)) {
    int64_t size = std::abs(drawn);
    int64_t maxStride = size > 1 ? (bound - 1) / (size - 1) : 3;
    int64_t stride = chance(25) ? random.range(1, maxStride) : 1;
    int64_t maxOffset = std::max<int64_t>(
        bound - 1 - (std::max<int64_t>(size - 1, 0) * stride), 0);
    if (bound == 0 &&
        constraints.needs(Workaround::StaticOffsetInEmptyDimension))
      parameters.offsets.push_back(index(0));
    else if (maxOffset > 0 &&
             chance(pools().indices.empty() ? policy.dynamic / 2 : 50))
      parameters.offsets.push_back(indexWithin(0, maxOffset));
    else
      parameters.offsets.push_back(staticOrDynamic(random.range(0, maxOffset)));
    parameters.strides.push_back(chance(50) ? staticOrDynamic(stride)
                                            : ir.getIndexAttr(stride));
    parameters.sizes.push_back(drawn < 0 ? ir.getIndexAttr(1)
                                         : staticOrDynamic(size));
    if (drawn < 0)
      continue;
    parameters.shape.push_back(size);
    parameters.typeShape.push_back(
        isa<Value>(parameters.sizes.back()) ? ShapedType::kDynamic : size);
  }
  return parameters;
}

const Shaped &ProgramBuilder::extractSlice(const Shaped &parent,
                                           const SliceParameters &parameters) {
  auto type = cast<RankedTensorType>(parent.type().clone(parameters.typeShape));
  const Shaped &slice = addAlias(
      create<tensor::ExtractSliceOp>(type, parent.value, parameters.offsets,
                                     parameters.sizes, parameters.strides),
      parameters.shape, parent);
  pools().slices.push_back({&parent, &slice, parameters});
  return slice;
}

Value ProgramBuilder::fitToPlace(const Shaped &source,
                                 const SliceParameters &parameters) {
  return castTo(source, source.type().clone(parameters.typeShape));
}

namespace {

const Shaped &insertSlice(ProgramBuilder &b, const Shaped &source,
                          const Shaped &destination,
                          const SliceParameters &parameters) {
  Value castSource = b.fitToPlace(source, parameters);
  return b.addUpdate(b.create<tensor::InsertSliceOp>(
                         castSource, destination.value, parameters.offsets,
                         parameters.sizes, parameters.strides),
                     destination,
                     source.specified && source.count() == destination.count());
}

void buildExtractSlice(ProgramBuilder &b) {
  const Shaped &parent = b.anyTensor();
  // Reusing the parameters of an earlier slice produces equivalent subsets.
  if (!b.pools().slices.empty() && b.chance(25)) {
    SliceRecord record = b.random.pick(b.pools().slices);
    if (record.parent->shape == parent.shape)
      return void(b.extractSlice(parent, record.parameters));
  }
  if (std::optional<SliceParameters> parameters = b.drawPlace(parent))
    b.extractSlice(parent, *parameters);
}

const Shaped *buildInsertSlice(ProgramBuilder &b, const Shaped &destination) {
  const Shaped *source = &b.readableTensor();
  std::optional<SliceParameters> parameters;
  bool isComputed =
      b.budget > -8 && b.chance(b.constraints.prefersEmptyTensors ? 60 : 5);
  if (!isComputed && source->element() == destination.element() && b.chance(60))
    parameters = b.drawPlace(destination, source->shape);
  if (!parameters) {
    parameters = b.drawPlace(destination);
    if (!parameters)
      return nullptr;
    source = isComputed
                 ? &b.computedTensor(parameters->shape, destination.element())
                 : &b.tensorOf(parameters->shape, destination.element());
  }
  const Shaped &result = insertSlice(b, *source, destination, *parameters);
  b.pools().slices.push_back({&result, source, *parameters});
  return &result;
}

/// Returns `parameters` with constant offsets and strides randomly made dynamic
/// or static.
SliceParameters makeEntriesDynamic(ProgramBuilder &b,
                                   SliceParameters parameters) {
  for (auto *entries : {&parameters.offsets, &parameters.strides})
    for (OpFoldResult &entry : *entries)
      if (std::optional<int64_t> constant = getConstantIntValue(entry);
          constant && (*constant > 0 || isa<Attribute>(entry)))
        entry = b.chance(50) ? OpFoldResult(b.index(*constant))
                             : b.ir.getIndexAttr(*constant);
  return parameters;
}

/// Returns the parameters of `record`, an equivalent form of them, or those of
/// another slice of the same shape.
SliceParameters drawSimilarSlice(ProgramBuilder &b, const SliceRecord &record) {
  if (b.constraints.copyFree || b.chance(65))
    return record.parameters;
  if (b.chance(40))
    return makeEntriesDynamic(b, record.parameters);
  return b.drawPlace(*record.parent, record.parameters.shape)
      .value_or(record.parameters);
}

/// Reinserts a slice that was extracted earlier, or an update of it.
void reinsertSlice(ProgramBuilder &b) {
  if (b.pools().slices.empty())
    return buildExtractSlice(b);
  SliceRecord record = b.random.pick(b.pools().slices);
  const Shaped &source =
      b.chance(80) ? b.newestUpdate(*record.slice) : *record.slice;
  const Shaped *destination = record.parent;
  if (b.chance(40))
    destination = b.chance(50)
                      ? &b.newestUpdate(*destination)
                      : &b.tensorOf(destination->shape, source.element());
  if (source.specified)
    insertSlice(b, source, *destination, drawSimilarSlice(b, record));
}

/// Extracts a slice of `destination`, updates it and reinserts it.
const Shaped *updateSlice(ProgramBuilder &b, const Shaped &destination) {
  std::optional<SliceParameters> parameters =
      b.budget > -8 ? b.drawPlace(destination) : std::nullopt;
  if (!parameters)
    return nullptr;
  const Shaped &slice = b.extractSlice(destination, *parameters);
  const Shaped &updated = b.chance(90) ? b.update(slice) : slice;
  if (b.chance(25))
    b.statements(2);
  return &insertSlice(b, updated, destination,
                      drawSimilarSlice(b, {&destination, &slice, *parameters}));
}

/// Overwrites `destination` with two slices that cover it.
const Shaped *assembleFromSlices(ProgramBuilder &b, const Shaped &destination) {
  if (destination.rank() == 0 || destination.shape[0] < 2 ||
      destination.count() == 0 || b.budget <= 0)
    return nullptr;
  const Shaped *result = &destination;
  int64_t splitOffset = b.random.range(1, destination.shape[0] - 1);
  const Shaped *scratch = nullptr;
  for (auto [offset, size] :
       {std::pair{int64_t{0}, splitOffset},
        std::pair{splitOffset, destination.shape[0] - splitOffset}}) {
    SliceParameters parameters{.shape = destination.shape};
    parameters.shape[0] = size;
    parameters.typeShape = parameters.shape;
    for (int64_t extent : parameters.shape) {
      parameters.offsets.push_back(
          b.staticOrDynamic(parameters.offsets.empty() ? offset : 0));
      parameters.sizes.push_back(b.ir.getIndexAttr(extent));
      parameters.strides.push_back(b.ir.getIndexAttr(1));
    }
    if (!scratch || scratch->shape != parameters.shape || b.chance(50))
      scratch = &b.emptyTensor(parameters.shape, destination.element());
    const Shaped *part = &b.update(*scratch);
    if (!part->specified)
      part = &b.tensorOf(parameters.shape, destination.element());
    result = &insertSlice(b, *part, *result, parameters);
  }
  return &b.addUpdate(result->value, *result, true);
}

} // namespace

void addSliceOps(OpTable &table) {
  using enum Family;
  table.insert(
      table.end(),
      {{"tensor.extract_slice", Slices, 18, buildExtractSlice},
       {"tensor.insert_slice", Slices, 12, buildInsertSlice},
       {"tensor.insert_slice/back", Slices, 10, reinsertSlice},
       {"tensor.insert_slice/part", Slices, 8, updateSlice, OpEntry::CopyFree},
       {"tensor.insert_slice/cover", Slices, 2, assembleFromSlices}});
}

} // namespace bufsmith
