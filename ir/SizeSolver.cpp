// Solves size constraints by min-conflicts search: it repeatedly changes one
// variable so that one violated constraint holds.

#include "ir/SizeConstraints.h"

#include "llvm/Support/MathExtras.h"

using namespace mlir;

namespace bufsmith {
namespace {

constexpr int kMaxSolverSteps = 200;
constexpr int64_t kMaxVariableValue = 1 << 22;

/// Saturates far above any valid size, so that nothing overflows.
int64_t evaluateSizeExpr(AffineExpr expr, ArrayRef<int64_t> values) {
  constexpr int64_t kMaxMagnitude = INT32_MAX;
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return std::clamp(constant.getValue(), -kMaxMagnitude, kMaxMagnitude);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return std::clamp(values[symbol.getPosition()], -kMaxMagnitude,
                      kMaxMagnitude);
  auto binary = cast<AffineBinaryOpExpr>(expr);
  int64_t lhs = evaluateSizeExpr(binary.getLHS(), values);
  int64_t rhs = evaluateSizeExpr(binary.getRHS(), values);
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return std::clamp(lhs + rhs, -kMaxMagnitude, kMaxMagnitude);
  case AffineExprKind::Mul:
    return std::clamp(lhs * rhs, -kMaxMagnitude, kMaxMagnitude);
  case AffineExprKind::Mod:
    return rhs > 0 ? llvm::mod(lhs, rhs) : 0;
  case AffineExprKind::FloorDiv:
    return rhs > 0 ? llvm::divideFloorSigned(lhs, rhs) : 0;
  default:
    return rhs > 0 ? llvm::divideCeilSigned(lhs, rhs) : 0;
  }
}

bool isViolated(const SizeConstraint &constraint, ArrayRef<int64_t> values) {
  int64_t value = evaluateSizeExpr(constraint.expr, values);
  return constraint.isEquality ? value != 0 : value < 0;
}

/// Returns values of `variable` near which `constraint` holds, if it is about
/// linear in that variable.
Dims proposeValues(const SizeConstraint &constraint, Dims values,
                   unsigned variable) {
  // A multiple of common tile sizes, so that a quotient has a slope.
  constexpr int64_t kProbeDistance = 768;
  int64_t current = values[variable];
  auto error = static_cast<double>(evaluateSizeExpr(constraint.expr, values));
  values[variable] += kProbeDistance;
  double slope =
      (static_cast<double>(evaluateSizeExpr(constraint.expr, values)) - error) /
      kProbeDistance;
  // Without a slope, the expression may be a remainder.
  if (slope == 0)
    return {current + 1, current - static_cast<int64_t>(error), 2 * current};
  double root = static_cast<double>(current) - (error / slope);
  return {static_cast<int64_t>(std::ceil(root)),
          static_cast<int64_t>(std::floor(root))};
}

} // namespace

void solveSizeConstraints(const SizeConstraints &system, Dims &values,
                          Random &random) {
  auto findViolations = [&](const Dims &candidate) {
    return llvm::filter_to_vector(system.constraints,
                                  [&](const SizeConstraint &constraint) {
                                    return isViolated(constraint, candidate);
                                  });
  };
  Dims current = values;
  SmallVector<SizeConstraint> violations = findViolations(current);
  size_t fewestViolations = violations.size();
  for (int i = 0; i < kMaxSolverSteps && !violations.empty(); ++i) {
    SizeConstraint constraint = random.pick(violations);
    bool ignoresConflicts = random.chance(20);
    std::optional<std::tuple<size_t, bool, uint64_t>> bestCost;
    Dims best = current;
    for (auto [index, variable] : llvm::enumerate(system.variables)) {
      if (!constraint.expr.isFunctionOfSymbol(index))
        continue;
      for (int64_t value : proposeValues(constraint, current, index)) {
        Dims candidate = current;
        candidate[index] = std::clamp<int64_t>(
            value, variable.dimension ? 1 : 0, kMaxVariableValue);
        if (candidate == current)
          continue;
        // A larger operand keeps more elements in use than a smaller window.
        std::tuple cost{ignoresConflicts ? 0 : findViolations(candidate).size(),
                        !ignoresConflicts && value < current[index],
                        random.next()};
        if (!bestCost || cost < *bestCost) {
          bestCost = cost;
          best = std::move(candidate);
        }
      }
    }
    current = std::move(best);
    violations = findViolations(current);
    if (violations.size() < fewestViolations) {
      fewestViolations = violations.size();
      values = current;
    }
  }
}

} // namespace bufsmith
