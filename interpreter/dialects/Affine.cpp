#include "interpreter/dialects/Combining.h"
#include "interpreter/dialects/Dialects.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;

namespace bufsmith {

int64_t evaluateAffineExpr(Step &step, AffineExpr expr,
                           ArrayRef<int64_t> values, unsigned numDims) {
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return values[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return values[numDims + symbol.getPosition()];
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  auto binary = cast<AffineBinaryOpExpr>(expr);
  int64_t lhs = evaluateAffineExpr(step, binary.getLHS(), values, numDims);
  int64_t rhs = evaluateAffineExpr(step, binary.getRHS(), values, numDims);
  if (expr.getKind() == AffineExprKind::Add)
    return static_cast<int64_t>(static_cast<uint64_t>(lhs) + rhs);
  if (expr.getKind() == AffineExprKind::Mul)
    return static_cast<int64_t>(static_cast<uint64_t>(lhs) * rhs);
  if (rhs <= 0) {
    step.fail(Fault::Undefined, "an affine divisor is not positive");
    return 0;
  }
  if (expr.getKind() == AffineExprKind::Mod)
    return llvm::mod(lhs, rhs);
  return expr.getKind() == AffineExprKind::FloorDiv
             ? llvm::divideFloorSigned(lhs, rhs)
             : llvm::divideCeilSigned(lhs, rhs);
}

Dims applyMap(Step &step, AffineMap map, ValueRange operands) {
  Dims values = step.integers(operands);
  Dims results;
  for (AffineExpr expr : map.getResults())
    results.push_back(evaluateAffineExpr(step, expr, values, map.getNumDims()));
  return results;
}

namespace {

/// If an operand is not specified, gives each result its state and returns
/// true.
bool propagateUnspecified(Step &step) {
  for (unsigned i = 0; i < step.numOperands(); ++i)
    if (const Cell &cell = step.operand(i).cell; !cell.isSpecified()) {
      step.setAll(
          Datums(step.op()->getNumResults(), Cell{.state = cell.state}));
      return true;
    }
  return false;
}

int64_t getMinimum(const Dims &values) { return *llvm::min_element(values); }
int64_t getMaximum(const Dims &values) { return *llvm::max_element(values); }

template <typename Op, int64_t (*selectResult)(const Dims &)>
void runApply(Step &step) {
  auto op = step.as<Op>();
  if (propagateUnspecified(step))
    return;
  step.set(
      Datum::of(selectResult(applyMap(step, op.getMap(), op->getOperands()))));
}

void runFor(Step &step) {
  auto op = step.as<affine::AffineForOp>();
  int64_t lower = getMaximum(
      applyMap(step, op.getLowerBoundMap(), op.getLowerBoundOperands()));
  int64_t upper = getMinimum(
      applyMap(step, op.getUpperBoundMap(), op.getUpperBoundOperands()));
  runCountedLoop(step, lower, upper, op.getStepAsInt(),
                 step.takeAll(op.getNumControlOperands()));
}

void runParallel(Step &step) {
  auto op = step.as<affine::AffineParallelOp>();
  SmallVector<arith::AtomicRMWKind> kinds;
  Datums accumulators;
  for (auto [index, kind] : llvm::enumerate(op.getReductions())) {
    const TypeInfo &type = step.resultType(index);
    if (type.kind != TypeInfo::Scalar)
      return step.fail(Fault::Unsupported,
                       "only scalar reductions are modelled");
    kinds.push_back(cast<arith::AtomicRMWKindAttr>(kind).getValue());
    accumulators.emplace_back(getIdentityCell(kinds.back(), type.format));
  }
  Dims lower;
  Dims upper;
  for (unsigned dim = 0; dim < op.getNumDims(); ++dim) {
    lower.push_back(getMaximum(
        applyMap(step, op.getLowerBoundMap(dim), op.getLowerBoundsOperands())));
    upper.push_back(getMinimum(
        applyMap(step, op.getUpperBoundMap(dim), op.getUpperBoundsOperands())));
  }
  forEachParallel(step, lower, upper, op.getSteps(), [&](Datums arguments) {
    for (const auto &[i, value] :
         llvm::enumerate(step.runRegion(0, std::move(arguments))))
      accumulators[i] = combineCells(step, kinds[i], step.resultType(i).format,
                                     accumulators[i].cell, value.cell);
  });
  step.setAll(std::move(accumulators));
}

void runDelinearize(Step &step) {
  auto op = step.as<affine::AffineDelinearizeIndexOp>();
  if (propagateUnspecified(step))
    return;
  Dims basis = step.mixed(op.getStaticBasis(), op.getDynamicBasis());
  if (llvm::any_of(basis, [](int64_t size) { return size <= 0; }))
    return step.fail(Fault::Undefined, "a basis element is not positive");
  int64_t quotient = step.integer(op.getLinearIndex());
  // Canonicalization relies on the outer bound.
  if (op.hasOuterBound() &&
      (quotient < 0 || quotient >= getCheckedCount(basis).value_or(INT64_MAX)))
    return step.setAll(Datums(op.getNumResults(), Cell::poison()));
  for (unsigned i = op.getNumResults(); i-- > 1;) {
    int64_t size = basis.pop_back_val();
    step.set(Datum::of(llvm::mod(quotient, size)), i);
    quotient = llvm::divideFloorSigned(quotient, size);
  }
  if (op.getNumResults() > 0)
    step.set(Datum::of(quotient));
}

void runLinearize(Step &step) {
  auto op = step.as<affine::AffineLinearizeIndexOp>();
  if (propagateUnspecified(step))
    return;
  Dims basis = step.mixed(op.getStaticBasis(), op.getDynamicBasis());
  if (!op.hasOuterBound())
    basis.insert(basis.begin(), INT64_MAX);
  int64_t linearIndex = 0;
  for (const auto &[dim, index, size] :
       llvm::enumerate(step.integers(op.getMultiIndex()), basis))
    if ((op.getDisjoint() && (index >= size || (dim > 0 && index < 0))) ||
        llvm::MulOverflow(linearIndex, size, linearIndex) ||
        llvm::AddOverflow(linearIndex, index, linearIndex))
      return step.set(Cell::poison());
  step.set(Datum::of(linearIndex));
}

void runAffineDMAStart(Step &step) {
  auto op = step.as<affine::AffineDmaStartOp>();
  copyDMAElements(step, step.view(op.getSrcMemRef()),
                  applyMap(step, op.getSrcMap(), op.getSrcIndices()),
                  step.view(op.getDstMemRef()),
                  applyMap(step, op.getDstMap(), op.getDstIndices()),
                  step.integer(op.getNumElements()), op.isStrided());
}

void runIf(Step &step) {
  auto op = step.as<affine::AffineIfOp>();
  IntegerSet set = op.getIntegerSet();
  Dims values = step.integers(op.getOperands());
  bool isSatisfied = true;
  for (auto [index, constraint] : llvm::enumerate(set.getConstraints())) {
    int64_t value =
        evaluateAffineExpr(step, constraint, values, set.getNumDims());
    isSatisfied &= set.isEq(index) ? value == 0 : value >= 0;
  }
  step.setAll(step.runRegion(isSatisfied ? 0 : 1));
}

} // namespace

void defineAffine(Semantics &semantics) {
  semantics.define("affine.apply", runApply<affine::AffineApplyOp, getMinimum>);
  semantics.define("affine.min", runApply<affine::AffineMinOp, getMinimum>);
  semantics.define("affine.max", runApply<affine::AffineMaxOp, getMaximum>);
  semantics.define("affine.delinearize_index", runDelinearize);
  semantics.define("affine.linearize_index", runLinearize);
  semantics.define("affine.prefetch", ignoreOp);
  semantics.define("affine.dma_start", runAffineDMAStart);
  semantics.define("affine.dma_wait", ignoreOp);
  semantics.define("affine.for", runFor);
  semantics.define("affine.parallel", runParallel);
  semantics.define("affine.if", runIf);
  semantics.define("affine.yield", leaveRegion);
  semantics.define("affine.load", [](Step &step) {
    auto op = step.as<affine::AffineLoadOp>();
    step.set(step.memory.load(step.view(op.getMemref()),
                              applyMap(step, op.getMap(), op.getIndices())));
  });
  semantics.define("affine.store", [](Step &step) {
    auto op = step.as<affine::AffineStoreOp>();
    step.memory.store(step.view(op.getMemref()),
                      applyMap(step, op.getMap(), op.getIndices()),
                      step[op.getValue()]);
  });
}

} // namespace bufsmith
