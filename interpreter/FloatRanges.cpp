#include "interpreter/FloatRanges.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/Support/SaveAndRestore.h"

#include <cmath>
#include <numbers>

using namespace mlir;
using arith::FastMathFlags;

namespace bufsmith {
namespace {

using Interval = ScalarRange::Interval;

/// A signalling NaN, which no floating-point arithmetic preserves.
constexpr uint64_t kRangeTag = 0x7FF4'A5A5'0000'0000;
/// Further results are unbounded.
constexpr size_t kMaxRangeCount = size_t(1) << 24;
/// Stand for NaN in an interval that is an operand.
constexpr int64_t kPositiveNaN = 0x7FF8'0000'0000'0000;
constexpr int64_t kNegativeNaN = ~kPositiveNaN;

constexpr FastMathFlags kRoundingFlags =
    FastMathFlags::reassoc | FastMathFlags::contract | FastMathFlags::arcp |
    FastMathFlags::afn;

int64_t convertToKey(double value) {
  auto magnitude = llvm::bit_cast<int64_t>(std::fabs(value));
  return std::signbit(value) ? ~magnitude : magnitude;
}

double convertToDouble(int64_t key) {
  return key < 0 ? -llvm::bit_cast<double>(~key) : llvm::bit_cast<double>(key);
}

uint64_t convertToBits(int64_t key, const ScalarFormat &format) {
  return format.floating ? format.fromDouble(convertToDouble(key))
                         : format.truncate(key);
}

void freeSignOfZero(ScalarRange &range) {
  if (range.intervals[0].high == -1 || range.intervals[1].low == 0)
    range.addInterval(-1, 0);
}

bool isOneOf(Operation *op, ArrayRef<StringRef> names) {
  return llvm::is_contained(names, op->getName().getStringRef());
}

bool leavesZerosUnordered(Operation *op) {
  return isa<arith::MaxNumFOp, arith::MinNumFOp>(op);
}

bool readsSignOfNaN(Operation *op) {
  return isOneOf(op, {"math.copysign", "arith.bitcast", "tensor.bitcast",
                      "vector.bitcast"});
}

/// Whether `op` accumulates floats in an order, or with a fusion of multiplies
/// and adds, that its lowering chooses.
bool hasFreeAccumulation(Operation *op) {
  return (isa<vector::ContractionOp, vector::OuterProductOp,
              vector::ReductionOp, vector::MultiDimReductionOp, vector::ScanOp,
              affine::AffineParallelOp, memref::AtomicRMWOp>(op) ||
          isOneOf(op, {"math.fpowi"})) &&
         llvm::any_of(op->getResultTypes(), [](Type type) {
           return isa<FloatType>(getElementTypeOrSelf(type));
         });
}

/// Whether `op` is monotonic in each operand while no operand changes sign.
bool isMonotonic(Operation *op) {
  StringRef dialect = op->getName().getDialectNamespace();
  if (dialect == "math")
    return !isOneOf(op, {"math.sin", "math.cos", "math.tan", "math.ctpop",
                         "math.cttz", "math.absi", "math.sincos", "math.asin",
                         "math.acos", "math.acosh", "math.atanh",
                         "math.isnormal", "math.ipowi"});
  return dialect == "complex" || hasFreeAccumulation(op) ||
         isa<vector::FMAOp>(op) || leavesZerosUnordered(op) ||
         isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, arith::DivFOp,
             arith::NegFOp, arith::MaximumFOp, arith::MinimumFOp, arith::ExtFOp,
             arith::TruncFOp, arith::FPToSIOp, arith::FPToUIOp, arith::SIToFPOp,
             arith::UIToFPOp, arith::BitcastOp, arith::ExtSIOp, arith::ExtUIOp,
             arith::IndexCastOp, arith::MinSIOp, arith::MaxSIOp>(op);
}

/// Whether `result` is known to be what the op gives without rounding.
bool isUnrounded(const KernelContext &scalars, double result) {
  Operation *op = scalars.step.op();
  if (isa<arith::MulFOp>(op))
    return std::fma(scalars.getDouble(0), scalars.getDouble(1), -result) == 0;
  if (isa<arith::AddFOp, arith::SubFOp>(op)) {
    double addend =
        isa<arith::AddFOp>(op) ? scalars.getDouble(1) : -scalars.getDouble(1);
    return result - scalars.getDouble(0) == addend &&
           result - addend == scalars.getDouble(0);
  }
  return leavesZerosUnordered(op) ||
         isa<arith::NegFOp, arith::MaximumFOp, arith::MinimumFOp,
             arith::ExtFOp>(op) ||
         isOneOf(op, {"math.absf", "math.copysign", "math.floor", "math.ceil",
                      "math.round", "math.roundeven", "math.trunc"});
}

/// The interval that rounding errors permit around `value`, the result of
/// `scalars`.
Interval getRoundingInterval(const KernelContext &scalars, double value,
                             FastMathFlags flags) {
  const llvm::fltSemantics &semantics = *scalars.out.floating;
  Operation *op = scalars.step.op();
  int precision = static_cast<int>(APFloat::semanticsPrecision(semantics));
  double largest = APFloat::getLargest(semantics).convertToDouble();
  double magnitude = std::min(std::fabs(value), largest);
  double error = std::max(std::ldexp(magnitude, 1 - precision),
                          APFloat::getSmallest(semantics).convertToDouble());
  // The reciprocal is rounded too.
  if (isa<arith::DivFOp>(op))
    error *= 2;
  // LangRef gives no bound for afn: half of the digits must be right.
  if (bitEnumContainsAll(flags, FastMathFlags::afn) &&
      op->getName().getDialectNamespace() == "math" &&
      !isOneOf(op, {"math.fma"}))
    error = std::ldexp(std::max(magnitude, 1.0), -precision / 2);
  auto round = [&](double bound) {
    return convertToKey(scalars.out.toDouble(
        scalars.out.fromDouble(std::clamp(bound, -largest, largest))));
  };
  double center = std::copysign(magnitude, value);
  return {std::min(round(center - error), convertToKey(value)),
          std::max(round(center + error), convertToKey(value))};
}

/// Applies a kernel to one interval of each operand, by running it on the
/// combinations of their bounds.
struct IntervalEvaluator {
  Kernel kernel;
  KernelContext scalars;
  FastMathFlags flags;
  bool freesRounding;
  ScalarRange result;

  /// False if the result is unbounded.
  bool addResults(ArrayRef<Interval> operands) {
    Operation *op = scalars.step.op();
    bool hasOnlyPoints = llvm::all_of(operands, [](const Interval &operand) {
      return operand.low == operand.high;
    });
    bool isComparison = isa<arith::CmpFOp, arith::CmpIOp>(op);
    bool isSinusoid = isOneOf(op, {"math.sin", "math.cos"});
    if (!hasOnlyPoints && !isComparison && !isSinusoid && !isMonotonic(op))
      return false;
    Interval hull;
    for (unsigned corner = 0; corner < 1U << operands.size(); ++corner) {
      for (auto [index, operand] : llvm::enumerate(operands))
        scalars.cells[index] = Cell::of(convertToBits(
            (corner >> index) & 1 ? operand.high : operand.low, scalars.in));
      Cell cell = kernel(scalars);
      if (!cell.isSpecified())
        return false;
      Interval bounds = getBounds(cell.bits);
      hull = {std::min(hull.low, bounds.low), std::max(hull.high, bounds.high)};
    }
    if (!hasOnlyPoints && isComparison && operands[0].low <= operands[1].high &&
        operands[1].low <= operands[0].high)
      hull = {-1, 0};
    if (!hasOnlyPoints && isSinusoid) {
      // The slope is at most 1.
      double width =
          convertToDouble(operands[0].high) - convertToDouble(operands[0].low);
      if (!(width < std::numbers::pi))
        return false;
      hull = {convertToKey(convertToDouble(hull.low) - width),
              convertToKey(convertToDouble(hull.high) + width)};
    }
    result.addInterval(hull.low, hull.high);
    return true;
  }

  Interval getBounds(uint64_t bits) {
    if (!scalars.out.floating)
      return {scalars.out.toSigned(bits), scalars.out.toSigned(bits)};
    double value = scalars.out.toDouble(bits);
    if (std::isnan(value)) {
      result.hasNaN = true;
      return {};
    }
    if (freesRounding && !isUnrounded(scalars, value))
      return getRoundingInterval(scalars, value, flags);
    return {convertToKey(value), convertToKey(value)};
  }
};

SmallVector<Interval, 4> listIntervals(const ScalarRange &range) {
  SmallVector<Interval, 4> intervals;
  for (const Interval &interval : range.intervals)
    if (!interval.isEmpty())
      intervals.push_back(interval);
  if (range.hasNaN)
    intervals.append(
        {{kNegativeNaN, kNegativeNaN}, {kPositiveNaN, kPositiveNaN}});
  return intervals;
}

} // namespace

FastMathFlags getFastMathFlags(Operation *op) {
  auto flagged = dyn_cast<arith::ArithFastMathInterface>(op);
  return flagged && flagged.getFastMathFlagsAttr()
             ? flagged.getFastMathFlagsAttr().getValue()
             : FastMathFlags::none;
}

bool permitsSeveralResults(Operation *op) {
  return bitEnumContainsAny(getFastMathFlags(op),
                            kRoundingFlags | FastMathFlags::nsz) ||
         leavesZerosUnordered(op) || readsSignOfNaN(op) ||
         hasFreeAccumulation(op);
}

ScalarRange ScalarRange::fromBits(uint64_t bits, const ScalarFormat &format) {
  ScalarRange range;
  range.hasNaN = format.floating && std::isnan(format.toDouble(bits));
  int64_t key = format.floating ? convertToKey(format.toDouble(bits))
                                : format.toSigned(bits);
  if (!range.hasNaN)
    range.addInterval(key, key);
  return range;
}

void ScalarRange::addInterval(int64_t low, int64_t high) {
  std::array parts{Interval{low, std::min<int64_t>(high, -1)},
                   Interval{std::max<int64_t>(low, 0), high}};
  for (auto [interval, part] : llvm::zip(intervals, parts))
    if (!part.isEmpty())
      interval = {std::min(interval.low, part.low),
                  std::max(interval.high, part.high)};
}

void ScalarRange::addRange(const ScalarRange &other) {
  for (const Interval &interval : other.intervals)
    addInterval(interval.low, interval.high);
  hasNaN |= other.hasNaN;
  hasFreeRounding |= other.hasFreeRounding;
}

bool ScalarRange::overlaps(const ScalarRange &other) const {
  for (auto [lhs, rhs] : llvm::zip(intervals, other.intervals))
    if (std::max(lhs.low, rhs.low) <= std::min(lhs.high, rhs.high))
      return true;
  return hasNaN && other.hasNaN;
}

void FloatRanges::track(function_ref<void()> run) {
  llvm::SaveAndRestore scope(activeFloatRanges, this);
  run();
}

std::optional<ScalarRange>
FloatRanges::getRange(const Cell &cell, const ScalarFormat &format) const {
  if (cell.isSpecified())
    return ScalarRange::fromBits(cell.bits, format);
  uint64_t index = cell.bits ^ kRangeTag;
  if (cell.state == State::Unspecified && index < ranges.size())
    return ranges[index];
  return std::nullopt;
}

Cell FloatRanges::makeCell(const ScalarRange &range,
                           const ScalarFormat &format) {
  SmallVector<Interval, 4> intervals = listIntervals(range);
  if (intervals.size() == 1 && intervals[0].low == intervals[0].high &&
      !(format.floating && range.hasFreeRounding))
    return Cell::of(convertToBits(intervals[0].low, format));
  if (ranges.size() == kMaxRangeCount)
    return {};
  ranges.push_back(range);
  return {.bits = kRangeTag | (ranges.size() - 1)};
}

Cell FloatRanges::mergeCells(const Cell &lhs, const Cell &rhs,
                             const ScalarFormat &format) {
  std::optional<ScalarRange> merged = getRange(lhs, format);
  std::optional<ScalarRange> other = getRange(rhs, format);
  if (!merged || !other)
    return {};
  merged->addRange(*other);
  return makeCell(*merged, format);
}

Cell FloatRanges::applyKernel(Kernel kernel, const KernelContext &scalars,
                              unsigned arity) {
  Operation *op = scalars.step.op();
  FastMathFlags flags = getFastMathFlags(op);
  bool hasFreeOrder = isReordered(op) || hasFreeAccumulation(op);
  bool freesRounding =
      scalars.in.floating && scalars.out.floating &&
      (bitEnumContainsAny(flags, kRoundingFlags) || hasFreeOrder);
  bool freesZeros =
      freesZeroSigns && bitEnumContainsAll(flags, FastMathFlags::nsz);
  ArrayRef<Cell> cells = ArrayRef(scalars.cells).take_front(arity);
  if (!freesRounding && !permitsSeveralResults(op) &&
      llvm::all_of(cells, std::mem_fn(&Cell::isSpecified)))
    return kernel(scalars);

  IntervalEvaluator evaluator{kernel, scalars, flags, freesRounding, {}};
  ScalarRange &result = evaluator.result;
  result.hasFreeRounding = freesRounding;
  SmallVector<SmallVector<Interval, 4>, 3> operands;
  Dims intervalCounts;
  for (const Cell &cell : cells) {
    std::optional<ScalarRange> range = getRange(cell, scalars.in);
    if (!range)
      return {.state = cell.state};
    if (freesZeros)
      freeSignOfZero(*range);
    result.hasFreeRounding |= range->hasFreeRounding;
    intervalCounts.push_back(
        std::ssize(operands.emplace_back(listIntervals(*range))));
  }
  bool isBounded = true;
  forEachIndex(intervalCounts, [&](const Dims &choice) {
    SmallVector<Interval, 3> chosen;
    for (auto [intervals, index] : llvm::zip(operands, choice))
      chosen.push_back(intervals[index]);
    isBounded = isBounded && evaluator.addResults(chosen);
    // Zeros of opposite signs.
    if (leavesZerosUnordered(op) &&
        ((chosen[0].high == -1 && chosen[1].low == 0) ||
         (chosen[1].high == -1 && chosen[0].low == 0)))
      result.addInterval(-1, 0);
  });
  if (!isBounded)
    return {};
  // A reordered sum may start from +0.0, which changes the sign of a zero.
  if (freesZeroSigns && scalars.out.floating &&
      (freesZeros || bitEnumContainsAll(flags, FastMathFlags::reassoc) ||
       hasFreeOrder))
    freeSignOfZero(result);
  return makeCell(result, scalars.out);
}

} // namespace bufsmith
