// The bounds and step of a counted loop.

#ifndef BUFSMITH_GENERATORS_OPS_LOOPRANGE_H
#define BUFSMITH_GENERATORS_OPS_LOOPRANGE_H

#include "generators/ProgramBuilder.h"

namespace bufsmith {

struct LoopRange {
  /// Draws a range of `minTrips` to `maxTrips` iterations. If `stride` is
  /// given, the range starts at 0 and has that step.
  static LoopRange drawRange(ProgramBuilder &b, int64_t minTrips,
                             int64_t maxTrips,
                             std::optional<int64_t> stride = std::nullopt);

  /// Returns the zero-based iteration number for `inductionVariable`, and adds
  /// it to the index pool. The insertion point must be in the loop body.
  mlir::Value enterBody(ProgramBuilder &b, mlir::Value inductionVariable) const;

  int64_t start = 0;
  int64_t stride = 1;
  int64_t maxTrips = 0;
  mlir::Value lower, upper, step;
};

using LoopRanges = llvm::SmallVector<LoopRange, 2>;

/// Returns the member `bound` of each of `ranges`.
inline Values getBounds(const LoopRanges &ranges,
                        mlir::Value LoopRange::*bound) {
  return llvm::map_to_vector<4>(ranges, std::mem_fn(bound));
}

/// Creates an `scf.forall` with an empty body and terminator.
mlir::Operation *createForall(ProgramBuilder &b, const LoopRanges &ranges,
                              mlir::ValueRange outputs);

} // namespace bufsmith

#endif // BUFSMITH_GENERATORS_OPS_LOOPRANGE_H
