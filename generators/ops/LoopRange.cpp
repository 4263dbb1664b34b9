#include "generators/ops/LoopRange.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace bufsmith {

LoopRange LoopRange::drawRange(ProgramBuilder &b, int64_t minTrips,
                               int64_t maxTrips,
                               std::optional<int64_t> stride) {
  LoopRange range{.stride = stride.value_or(1), .maxTrips = maxTrips};
  if (!stride && b.chance(b.policy.nonNormalizedLoops))
    range.start = b.random.range(1, 3);
  if (!stride && b.chance(b.policy.nonNormalizedLoops))
    range.stride = b.random.range(2, 3);
  // The upper bound need not be aligned to the step, or exceed the lower bound.
  int64_t minUpper =
      minTrips == 0 ? 0 : range.start + ((minTrips - 1) * range.stride) + 1;
  int64_t maxUpper = range.start + (maxTrips * range.stride);
  // Passes reason about the trip count when both bounds and the step are
  // constants.
  bool mayBeDynamic = b.chance(40);
  if (!mayBeDynamic && b.chance(60))
    range.upper = b.constantIndex(b.random.range(minUpper, maxUpper));
  else if (minTrips == maxTrips)
    range.upper = b.index(b.random.range(minUpper, maxUpper));
  else
    range.upper = b.indexWithin(minUpper, maxUpper);
  range.lower =
      mayBeDynamic ? b.index(range.start) : b.constantIndex(range.start);
  range.step =
      mayBeDynamic ? b.index(range.stride) : b.constantIndex(range.stride);
  return range;
}

Value LoopRange::enterBody(ProgramBuilder &b, Value inductionVariable) const {
  Value iteration = inductionVariable;
  if (!iteration.getType().isIndex())
    iteration = b.create<arith::IndexCastOp>(b.ir.getIndexType(), iteration);
  if (start != 0 || stride != 1)
    iteration = b.create<affine::AffineApplyOp>(
        ArrayRef((b.ir.getAffineDimExpr(0) - start).floorDiv(stride)),
        ValueRange(iteration));
  b.addIndex({iteration, 0, maxTrips - 1});
  return iteration;
}

Operation *createForall(ProgramBuilder &b, const LoopRanges &ranges,
                        ValueRange outputs) {
  auto getFoldedBounds = [&](Value LoopRange::*bound) {
    return getAsOpFoldResult(getBounds(ranges, bound));
  };
  return b.create<scf::ForallOp>(
      getFoldedBounds(&LoopRange::lower), getFoldedBounds(&LoopRange::upper),
      getFoldedBounds(&LoopRange::step), outputs, std::nullopt);
}

} // namespace bufsmith
