// The sets of values that fastmath flags, reordered reductions and the sign of
// a NaN permit. An ordinary run computes one member of each set; a run inside
// `FloatRanges::track` computes the sets.

#ifndef BUFSMITH_INTERPRETER_FLOATRANGES_H
#define BUFSMITH_INTERPRETER_FLOATRANGES_H

#include "interpreter/dialects/Elementwise.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace bufsmith {

mlir::arith::FastMathFlags getFastMathFlags(mlir::Operation *op);

/// Whether `op` permits several results for some specified operands.
bool permitsSeveralResults(mlir::Operation *op);

/// A set of scalars: a closed interval for each sign, and possibly NaN. Bounds
/// are order-preserving keys, in which -0.0 is -1 and +0.0 is 0.
struct ScalarRange {
  struct Interval {
    int64_t low = INT64_MAX;
    int64_t high = INT64_MIN;

    bool isEmpty() const { return low > high; }
  };

  /// Negative, then non-negative.
  std::array<Interval, 2> intervals;
  bool hasNaN = false;
  /// It depends on an op whose rounding is free, and contains the value that
  /// the op gives without rounding.
  bool hasFreeRounding = false;

  static ScalarRange fromBits(uint64_t bits, const ScalarFormat &format);
  void addInterval(int64_t low, int64_t high);
  void addRange(const ScalarRange &other);
  bool overlaps(const ScalarRange &other) const;
};

/// The ranges of one run. A cell that has a range is `State::Unspecified` and
/// holds a tagged index in its bits, so cells do not grow, and an op that knows
/// nothing of ranges gives an unspecified result.
class FloatRanges {
public:
  /// `isReordered` selects the ops whose rounding is free without a flag.
  /// Without `freesZeroSigns`, nsz and reordering keep the sign of a zero.
  FloatRanges(std::function<bool(mlir::Operation *)> isReordered,
              bool freesZeroSigns)
      : isReordered(std::move(isReordered)), freesZeroSigns(freesZeroSigns) {}

  /// Makes the kernels that `run` executes compute ranges.
  void track(llvm::function_ref<void()> run);
  /// Null if nothing bounds the value of `cell`.
  std::optional<ScalarRange> getRange(const Cell &cell,
                                      const ScalarFormat &format) const;
  Cell applyKernel(Kernel kernel, const KernelContext &scalars, unsigned arity);
  /// The result of a select whose condition may have either value.
  Cell mergeCells(const Cell &lhs, const Cell &rhs, const ScalarFormat &format);

private:
  Cell makeCell(const ScalarRange &range, const ScalarFormat &format);

  std::function<bool(mlir::Operation *)> isReordered;
  bool freesZeroSigns;
  std::vector<ScalarRange> ranges;
};

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_FLOATRANGES_H
