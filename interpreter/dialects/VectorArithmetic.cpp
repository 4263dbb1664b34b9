// The reductions and products of the vector dialect. Each accumulates in
// row-major order, like the linalg op that is vectorized to it.

#include "interpreter/dialects/Combining.h"
#include "interpreter/dialects/Dialects.h"
#include "interpreter/dialects/Elementwise.h"
#include "interpreter/dialects/Lanes.h"

#include <numeric>

using namespace mlir;
using arith::AtomicRMWKind;
using vector::CombiningKind;

namespace bufsmith {
namespace {

AtomicRMWKind convertKind(CombiningKind kind, const ScalarFormat &format) {
  switch (kind) {
  case CombiningKind::ADD:
    return format.floating ? AtomicRMWKind::addf : AtomicRMWKind::addi;
  case CombiningKind::MUL:
    return format.floating ? AtomicRMWKind::mulf : AtomicRMWKind::muli;
  case CombiningKind::MINUI:
    return AtomicRMWKind::minu;
  case CombiningKind::MINSI:
    return AtomicRMWKind::mins;
  case CombiningKind::MINNUMF:
    return AtomicRMWKind::minnumf;
  case CombiningKind::MINIMUMF:
    return AtomicRMWKind::minimumf;
  case CombiningKind::MAXUI:
    return AtomicRMWKind::maxu;
  case CombiningKind::MAXSI:
    return AtomicRMWKind::maxs;
  case CombiningKind::MAXNUMF:
    return AtomicRMWKind::maxnumf;
  case CombiningKind::MAXIMUMF:
    return AtomicRMWKind::maximumf;
  case CombiningKind::AND:
    return AtomicRMWKind::andi;
  case CombiningKind::OR:
    return AtomicRMWKind::ori;
  case CombiningKind::XOR:
    return AtomicRMWKind::xori;
  }
  llvm_unreachable("unknown CombiningKind");
}

/// Combines two scalars of the op's result type.
Cell combineLanes(Step &step, CombiningKind kind, const Cell &lhs,
                  const Cell &rhs) {
  const ScalarFormat &format = step.resultType().format;
  return combineCells(step, convertKind(kind, format), format, lhs, rhs);
}

/// Returns a copy of `value` as a vector, which has rank 0 for a scalar.
ViewRef copyToVector(Step &step, const Datum &value) {
  if (value.view)
    return step.memory.snapshot(*value.view);
  ViewRef vector = step.memory.makeValue(step.resultType(), {});
  getLane(*vector, {}) = value.cell;
  return vector;
}

void setVectorOrScalar(Step &step, ViewRef vector) {
  if (step.resultType().kind == TypeInfo::Scalar)
    return step.set(getLane(*vector, {}));
  step.set(std::move(vector));
}

void runReduction(Step &step) {
  auto op = step.as<vector::ReductionOp>();
  const View &source = step.view(op.getVector());
  const View *mask = getMask(step);
  std::optional<Cell> accumulator;
  if (op.getAcc())
    accumulator = step[op.getAcc()].cell;
  step.memory.spend(source.count());
  forEachIndex(source.sizes, [&](const Dims &lane) {
    if (!isEnabled(step, mask, lane))
      return;
    const Cell &value = getLane(source, lane);
    accumulator = accumulator
                      ? combineLanes(step, op.getKind(), *accumulator, value)
                      : value;
  });
  if (accumulator)
    return step.set(*accumulator);
  // The lowerings disagree on the identity of a floating-point extremum.
  const ScalarFormat &format = step.resultType().format;
  bool hasIdentity = !format.floating || op.getKind() == CombiningKind::ADD ||
                     op.getKind() == CombiningKind::MUL;
  step.set(hasIdentity
               ? getIdentityCell(convertKind(op.getKind(), format), format)
               : Cell());
}

void runMultiReduction(Step &step) {
  auto op = step.as<vector::MultiDimReductionOp>();
  const View &source = step.view(op.getSource());
  const View *mask = getMask(step);
  SmallVector<bool> isReduced = op.getReductionMask();
  ViewRef result = copyToVector(step, step[op.getAcc()]);
  if (!step.memory.spend(source.count()))
    return;
  forEachIndex(source.sizes, [&](const Dims &lane) {
    if (!isEnabled(step, mask, lane))
      return;
    Dims index;
    for (auto [coordinate, isDropped] : llvm::zip(lane, isReduced))
      if (!isDropped)
        index.push_back(coordinate);
    Cell &accumulator = getLane(*result, index);
    accumulator =
        combineLanes(step, op.getKind(), accumulator, getLane(source, lane));
  });
  setVectorOrScalar(step, std::move(result));
}

/// Returns operand `index` with the element type of the op's result.
ViewRef promoteOperand(Step &step, unsigned index) {
  const ScalarFormat &from = step.operandType(index).format;
  const ScalarFormat &to = step.resultType().format;
  if (from.type == to.type)
    return step.operand(index).view;
  if (!from.floating != !to.floating || from.width >= to.width)
    step.fail(Fault::Unsupported,
              "this conversion of an operand is not modelled");
  ViewRef promoted = step.memory.snapshot(*step.operand(index).view);
  if (step.failed())
    return promoted;
  Kernel extend = [](const KernelContext &context) {
    return context.in.floating ? context.makeFloat(context.getDouble(0))
                               : context.makeInteger(context.getSigned(0));
  };
  for (Cell &lane : promoted->storage->cells)
    lane = applyKernel(extend, {step, from, to, {lane}}, 1);
  return promoted;
}

void runContract(Step &step) {
  auto op = step.as<vector::ContractionOp>();
  std::array views{promoteOperand(step, 0), promoteOperand(step, 1),
                   copyToVector(step, step.operand(2))};
  if (step.failed())
    return;
  Dims bounds(op.getIteratorTypes().size(), 1);
  std::array<Dims, 3> loopStrides;
  for (auto [map, view, strides] :
       llvm::zip(step.cached([&] { return op.getIndexingMapsArray(); }), views,
                 loopStrides)) {
    strides.assign(bounds.size(), 0);
    for (unsigned dim = 0; dim < map.getNumResults(); ++dim) {
      bounds[map.getDimPosition(dim)] = view->sizes[dim];
      strides[map.getDimPosition(dim)] = view->strides[dim];
    }
  }
  if (!step.memory.spend(getCheckedCount(bounds).value_or(INT64_MAX)))
    return;
  const View *mask = getMask(step);
  CombiningKind kind = op.getKind();
  forEachIndex(bounds, [&](const Dims &point) {
    auto getOperandLane = [&](unsigned i) -> Cell & {
      return views[i]->storage->cells[std::inner_product(
          point.begin(), point.end(), loopStrides[i].begin(), int64_t{0})];
    };
    if (!isEnabled(step, mask, point))
      return;
    Cell &accumulator = getOperandLane(2);
    accumulator =
        combineLanes(step, kind, accumulator,
                     combineLanes(step, CombiningKind::MUL, getOperandLane(0),
                                  getOperandLane(1)));
  });
  setVectorOrScalar(step, std::move(views[2]));
}

void runOuterProduct(Step &step) {
  auto op = step.as<vector::OuterProductOp>();
  const ScalarFormat &format = step.resultType().format;
  const View *mask = getMask(step);
  const Datum &rhs = step.operand(1);
  fillResult(step, [&](const Dims &lane) {
    Cell accumulator =
        op.getAcc() ? getLane(*step.operand(2).view, lane) : Cell();
    if (!isEnabled(step, mask, lane))
      return accumulator;
    Cell left = getLane(*step.operand(0).view, lane.front());
    Cell right = rhs.view ? getLane(*rhs.view, lane.back()) : rhs.cell;
    if (op.getAcc() && format.floating && op.getKind() == CombiningKind::ADD)
      return applyKernel(computeFusedMultiplyAdd,
                         {step, format, format, {left, right, accumulator}}, 3);
    Cell product = combineLanes(step, CombiningKind::MUL, left, right);
    return op.getAcc() ? combineLanes(step, op.getKind(), accumulator, product)
                       : product;
  });
}

/// As in MLIR's lowering, an inclusive scan ignores its initial value, and the
/// second result is the last slice of the first.
void runScan(Step &step) {
  auto op = step.as<vector::ScanOp>();
  const View &source = step.view(op.getSource());
  uint64_t axis = op.getReductionDim();
  ViewRef accumulators = step.memory.snapshot(step.view(op.getInitialValue()));
  fillResult(step, [&](Dims lane) {
    Dims index = lane;
    index.erase(index.begin() + axis);
    Cell &accumulator = getLane(*accumulators, index);
    if (lane[axis] > 0) {
      lane[axis] -= op.getInclusive() ? 0 : 1;
      accumulator =
          combineLanes(step, op.getKind(), accumulator, getLane(source, lane));
    } else if (op.getInclusive()) {
      accumulator = getLane(source, lane);
    }
    return accumulator;
  });
  step.set(std::move(accumulators), 1);
}

} // namespace

void defineVectorArithmetic(Semantics &semantics) {
  semantics.defineAlias("vector.fma", "math.fma");
  semantics.define("vector.reduction", runReduction);
  semantics.define("vector.multi_reduction", runMultiReduction);
  semantics.define("vector.contract", runContract);
  semantics.define("vector.outerproduct", runOuterProduct);
  semantics.define("vector.scan", runScan);
}

} // namespace bufsmith
