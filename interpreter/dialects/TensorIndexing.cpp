// `tensor.gather` and `tensor.scatter`.

#include "interpreter/dialects/Dialects.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

#include <set>

using namespace mlir;

namespace bufsmith {
namespace {

/// Calls `visit` with the slice of `indexed` at each coordinate tuple of
/// `indices`, and the part of `packed` that corresponds to the tuple.
/// `indexedDims` are the dimensions that a tuple selects.
void forEachIndexedSlice(Step &step, const View &indexed, const View &indices,
                         ArrayRef<int64_t> indexedDims, bool mustBeUnique,
                         const View &packed,
                         function_ref<void(const View &, const View &)> visit) {
  ArrayRef<int64_t> batchSizes = ArrayRef(indices.sizes).drop_back();
  size_t batchRank = batchSizes.size();
  if (ArrayRef(packed.sizes).take_front(batchRank) != batchSizes)
    return step.fail(Fault::Undefined, "the operands' shapes do not agree");
  bool reducesRank = packed.rank() < batchRank + indexed.rank();
  Slice slice{Dims(indexed.rank(), 0), indexed.sizes, Dims(indexed.rank(), 1),
              SmallVector<bool, 4>(indexed.rank(), false)};
  for (int64_t dim : indexedDims) {
    slice.sizes[dim] = 1;
    slice.dropped[dim] = reducesRank;
  }
  Slice part{Dims(packed.rank(), 0), packed.sizes, Dims(packed.rank(), 1),
             SmallVector<bool, 4>(packed.rank(), false)};
  std::fill_n(part.sizes.begin(), batchRank, 1);
  std::fill_n(part.dropped.begin(), batchRank, true);

  std::set<Dims> visitedOffsets;
  forEachIndex(batchSizes, [&](Dims index) {
    llvm::copy(index, part.offsets.begin());
    index.push_back(0);
    for (int64_t dim : indexedDims) {
      slice.offsets[dim] = step.known(step.memory.load(indices, index).cell,
                                      indices.element->format);
      ++index.back();
    }
    if (mustBeUnique && !visitedOffsets.insert(slice.offsets).second)
      step.fail(Fault::Undefined, "the coordinates are not unique");
    visit(*makeSlice(indexed, slice), *makeSlice(packed, part));
  });
}

void runTensorGather(Step &step) {
  auto op = step.as<tensor::GatherOp>();
  const View &source = step.view(op.getSource());
  const View &indices = step.view(op.getIndices());
  Dims sizes(ArrayRef(indices.sizes).drop_back());
  bool reducesRank =
      step.resultType().shape.size() < sizes.size() + source.rank();
  for (auto [dim, size] : llvm::enumerate(source.sizes))
    if (!llvm::is_contained(op.getGatherDims(), static_cast<int64_t>(dim)))
      sizes.push_back(size);
    else if (!reducesRank)
      sizes.push_back(1);
  ViewRef result = step.memory.makeValue(*source.element, sizes);
  forEachIndexedSlice(step, source, indices, op.getGatherDims(), op.getUnique(),
                      *result, [&](const View &slice, const View &part) {
                        step.memory.copy(slice, part);
                      });
  step.set(std::move(result));
}

void runTensorScatter(Step &step) {
  auto op = step.as<tensor::ScatterOp>();
  ViewRef result = step.destination(op.getDest());
  forEachIndexedSlice(step, *result, step.view(op.getIndices()),
                      op.getScatterDims(), op.getUnique(),
                      step.view(op.getSource()),
                      [&](const View &slice, const View &part) {
                        step.memory.copy(part, slice);
                      });
  step.set(std::move(result));
}

} // namespace

void defineTensorIndexing(Semantics &semantics) {
  semantics.define("tensor.gather", runTensorGather);
  semantics.define("tensor.scatter", runTensorScatter);
}

} // namespace bufsmith
