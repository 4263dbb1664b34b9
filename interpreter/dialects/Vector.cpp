// The ops of the vector dialect that create, rearrange and mask vectors.

#include "interpreter/dialects/Dialects.h"
#include "interpreter/dialects/Elementwise.h"
#include "interpreter/dialects/Lanes.h"
#include "interpreter/dialects/Printing.h"

#include "llvm/Support/SaveAndRestore.h"

#include <cmath>

using namespace mlir;

namespace bufsmith {
namespace {

void runMask(Step &step) {
  auto op = step.as<vector::MaskOp>();
  Operation *masked = op.getMaskableOp();
  if (masked &&
      !isa<vector::TransferReadOp, vector::TransferWriteOp, vector::GatherOp,
           vector::ContractionOp, vector::OuterProductOp, vector::ReductionOp,
           vector::MultiDimReductionOp>(masked))
    return step.fail(Fault::Unsupported, "masking this op is not modelled");
  llvm::SaveAndRestore maskGuard(step.machine.mask, step.operand(0).view);
  Datums results = step.runRegion(0);
  if (!op.getPassthru() || step.failed())
    return step.setAll(std::move(results));
  if (step.machine.mask->sizes != results[0].view->sizes)
    return step.fail(Fault::Unsupported, "this pass-through is not modelled");
  fillResult(step, [&](const Dims &lane) {
    bool enabled = isEnabled(step, step.machine.mask.get(), lane);
    return getLane(enabled ? *results[0].view : step.view(op.getPassthru()),
                   lane);
  });
}

void setMask(Step &step, const Dims &bounds) {
  fillResult(step, [&](const Dims &lane) {
    return Cell::of(lane.empty() ? bounds.front() > 0
                                 : llvm::equal(lane, bounds, std::less<>()));
  });
}

/// Returns true if the op was made by vectorizing a linalg or tensor op of the
/// source program.
bool isMadeByVectorizer(Step &step) {
  Operation *source = step.machine.source;
  return source && step.cached([&] {
    return source
        ->walk([&](Operation *op) {
          StringRef dialect = op->getName().getDialectNamespace();
          return op->getLoc() == step.op()->getLoc() &&
                         (dialect == "linalg" || dialect == "tensor")
                     ? WalkResult::interrupt()
                     : WalkResult::advance();
        })
        .wasInterrupted();
  });
}

void runCreateMask(Step &step) {
  Dims bounds = step.integers(step.op()->getOperands());
  // The vectorizer assumes that its `vector_sizes` cover the iteration space.
  const Dims &shape = step.resultType().shape;
  if (!shape.empty() && !llvm::equal(bounds, shape, std::less_equal<>()) &&
      isMadeByVectorizer(step))
    return step.fail(Fault::Unsupported,
                     "the sizes " + printDims(bounds) +
                         " exceed the vector sizes " + printDims(shape) +
                         " that the op was vectorized with");
  setMask(step, bounds);
}

void runConstantMask(Step &step) {
  auto op = step.as<vector::ConstantMaskOp>();
  Dims bounds(op.getMaskDimSizes());
  for (auto [bound, scalable] :
       llvm::zip(bounds, op.getVectorType().getScalableDims()))
    bound *= scalable ? kVectorScale : 1;
  setMask(step, bounds);
}

void runBroadcast(Step &step) {
  const Datum &source = step.operand(0);
  fillResult(step, [&](const Dims &lane) {
    if (!source.view)
      return source.cell;
    Dims index(lane.end() - source.view->rank(), lane.end());
    for (auto [entry, size] : llvm::zip(index, source.view->sizes))
      entry = size == 1 ? 0 : entry;
    return getLane(*source.view, index);
  });
}

/// Returns the lanes of `vector` at the op's position, or an empty range if the
/// position is out of bounds.
template <typename Op>
MutableArrayRef<Cell> getLanesAt(Step &step, const View &vector) {
  auto op = step.as<Op>();
  Dims index = step.mixed(op.getStaticPosition(), op.getDynamicPosition());
  int64_t count =
      index.empty() ? vector.count() : vector.strides[index.size() - 1];
  index.resize(vector.rank(), 0);
  if (!vector.contains(index) || step.failed())
    return {};
  return {&getLane(vector, index), static_cast<size_t>(count)};
}

void setLanes(Step &step, ArrayRef<Cell> lanes) {
  size_t laneIndex = 0;
  auto getNextLane = [&](const Dims &) {
    return lanes.empty() ? Cell::poison() : lanes[laneIndex++];
  };
  if (step.resultType().kind == TypeInfo::Scalar)
    return step.set(getNextLane({}));
  fillResult(step, getNextLane);
}

void runVectorInsert(Step &step) {
  const Datum &value = step.operand(0);
  ViewRef result = step.memory.snapshot(*step.operand(1).view);
  MutableArrayRef<Cell> lanes = getLanesAt<vector::InsertOp>(step, *result);
  if (lanes.empty())
    return setLanes(step, {});
  llvm::copy(value.view ? ArrayRef(value.view->storage->cells) : value.cell,
             lanes.begin());
  step.set(std::move(result));
}

void runVectorTranspose(Step &step) {
  ArrayRef<int64_t> permutation =
      step.as<vector::TransposeOp>().getPermutation();
  fillResult(step, [&](const Dims &lane) {
    Dims index(lane.size());
    for (auto [dim, entry] : llvm::zip(permutation, lane))
      index[dim] = entry;
    return getLane(*step.operand(0).view, index);
  });
}

void runExtractStridedSlice(Step &step) {
  auto offsets = step.as<vector::ExtractStridedSliceOp>().getOffsets();
  fillResult(step, [&](Dims index) {
    for (auto [entry, offset] :
         llvm::zip(index, offsets.getAsRange<IntegerAttr>()))
      entry += offset.getInt();
    return getLane(*step.operand(0).view, index);
  });
}

/// Sets the op's result to `destination`, with `value` in its trailing
/// dimensions at `offsets`.
void insertAtOffsets(Step &step, const View &value, const View &destination,
                     ArrayRef<int64_t> offsets) {
  ViewRef result = step.memory.snapshot(destination);
  forEachIndex(value.sizes, [&](const Dims &lane) {
    Dims index(offsets);
    for (auto [entry, offset] :
         llvm::zip(llvm::reverse(index), llvm::reverse(lane)))
      entry += offset;
    step.memory.store(*result, index, getLane(value, lane));
  });
  step.set(std::move(result));
}

void runInsertStridedSlice(Step &step) {
  Dims offsets;
  for (Attribute offset : step.as<vector::InsertStridedSliceOp>().getOffsets())
    offsets.push_back(cast<IntegerAttr>(offset).getInt());
  insertAtOffsets(step, *step.operand(0).view, *step.operand(1).view, offsets);
}

/// The position of a scalable part counts in multiples of `vector.vscale`.
int64_t scalePosition(uint64_t position, VectorType partType) {
  return static_cast<int64_t>(position) *
         (partType.isScalable() ? kVectorScale : 1);
}

void runScalableInsert(Step &step) {
  auto op = step.as<vector::ScalableInsertOp>();
  insertAtOffsets(step, *step.operand(0).view, *step.operand(1).view,
                  {scalePosition(op.getPos(), op.getSourceVectorType())});
}

void runScalableExtract(Step &step) {
  auto op = step.as<vector::ScalableExtractOp>();
  int64_t position = scalePosition(op.getPos(), op.getResultVectorType());
  fillResult(step, [&](const Dims &lane) {
    return step.memory.load(*step.operand(0).view, {position + lane[0]}).cell;
  });
}

void runShuffle(Step &step) {
  ArrayRef<int64_t> mask = step.as<vector::ShuffleOp>().getMask();
  const View &first = *step.operand(0).view;
  int64_t firstSize = first.rank() > 0 ? first.sizes[0] : 1;
  fillResult(step, [&](Dims index) {
    int64_t selected = mask[index[0]];
    if (selected < 0)
      return Cell::poison();
    bool isSecond = selected >= firstSize;
    index[0] = isSecond ? selected - firstSize : selected;
    return getLane(*step.operand(isSecond).view, index);
  });
}

void runInterleave(Step &step) {
  size_t laneIndex = 0;
  fillResult(step, [&](const Dims &) {
    size_t index = laneIndex++;
    return step.operand(index % 2).view->storage->cells[index / 2];
  });
}

void runDeinterleave(Step &step) {
  ArrayRef<Cell> lanes = step.operand(0).view->storage->cells;
  for (unsigned parity : {0, 1}) {
    ViewRef half = step.makeResult();
    for (auto [index, lane] : llvm::enumerate(half->storage->cells))
      lane = lanes[(2 * index) + parity];
    step.set(std::move(half), parity);
  }
}

/// The first lane holds the least significant bits.
void runVectorBitCast(Step &step) {
  ArrayRef<Cell> sourceLanes = step.operand(0).view->storage->cells;
  const ScalarFormat &from = step.operandType(0).format;
  const ScalarFormat &to = step.resultType().format;
  uint64_t bitIndex = 0;
  fillResult(step, [&](const Dims &) {
    Cell result = Cell::of(0);
    for (unsigned filledBits = 0; filledBits < to.width;) {
      const Cell &lane = sourceLanes[bitIndex / from.width];
      unsigned shift = bitIndex % from.width;
      result.bits |= (lane.bits >> shift) << filledBits;
      result.state = std::max<State>(result.state, lane.state);
      // No range bounds the bits of a NaN.
      if (activeFloatRanges && from.floating &&
          std::isnan(from.toDouble(lane.bits)))
        result.state = std::max<State>(result.state, State::Unspecified);
      unsigned bitCount = std::min(from.width - shift, to.width - filledBits);
      filledBits += bitCount;
      bitIndex += bitCount;
    }
    result.bits = result.isSpecified() ? to.truncate(result.bits) : 0;
    return result;
  });
}

} // namespace

void defineVector(Semantics &semantics) {
  semantics.define("vector.print", runVectorPrint);
  semantics.define("vector.mask", runMask);
  semantics.define("vector.yield", leaveRegion);
  semantics.define("vector.create_mask", runCreateMask);
  semantics.define("vector.constant_mask", runConstantMask);
  semantics.define("vector.broadcast", runBroadcast);
  semantics.define("vector.extract", [](Step &step) {
    setLanes(step, getLanesAt<vector::ExtractOp>(step, *step.operand(0).view));
  });
  semantics.define("vector.insert", runVectorInsert);
  semantics.define("vector.extract_strided_slice", runExtractStridedSlice);
  semantics.define("vector.insert_strided_slice", runInsertStridedSlice);
  semantics.define("vector.scalable.extract", runScalableExtract);
  semantics.define("vector.scalable.insert", runScalableInsert);
  semantics.define("vector.shuffle", runShuffle);
  semantics.define("vector.interleave", runInterleave);
  semantics.define("vector.deinterleave", runDeinterleave);
  semantics.define("vector.bitcast", runVectorBitCast);
  semantics.define("vector.shape_cast", [](Step &step) {
    setLanes(step, step.operand(0).view->storage->cells);
  });
  semantics.define("vector.transpose", runVectorTranspose);
  semantics.define("vector.from_elements", [](Step &step) {
    unsigned operandIndex = 0;
    fillResult(step,
               [&](const Dims &) { return step.operand(operandIndex++).cell; });
  });
  semantics.define("vector.to_elements", [](Step &step) {
    step.setAll(
        llvm::to_vector_of<Datum, 4>(step.operand(0).view->storage->cells));
  });
  semantics.define("vector.step", [](Step &step) {
    fillResult(step, [](const Dims &lane) { return Cell::of(lane.front()); });
  });
  semantics.define("vector.vscale",
                   [](Step &step) { step.set(Datum::of(kVectorScale)); });
}

} // namespace bufsmith
