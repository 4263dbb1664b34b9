#include "interpreter/dialects/Dialects.h"
#include "interpreter/dialects/Structured.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/Support/SaveAndRestore.h"

#include <cmath>

using namespace mlir;

namespace bufsmith {
namespace {

/// The iteration counts from which rows and hashing repay their preparation.
constexpr int64_t kMinPointsForRows = 256;
constexpr int64_t kMinPointsForHashing = 1 << 14;

StructuredOpInfo analyzeStructuredOp(Step &step) {
  auto op = cast<linalg::LinalgOp>(step.op());
  StructuredOpInfo opInfo;
  opInfo.numInputs = op.getNumDpsInputs();
  opInfo.numLoops = op.getNumLoops();
  const DecodedBlock &body = step.instruction.regions[0].front();
  for (auto [index, map] : llvm::enumerate(op.getIndexingMapsArray())) {
    OperandAccess access{map};
    if (index < body.block->getNumArguments() &&
        !body.block->getArgument(index).use_empty())
      access.slot = body.firstArgument + index;
    for (AffineExpr result : map.getResults())
      if (!isa<AffineDimExpr>(result))
        result.walk([&](AffineExpr expr) {
          access.isLinear &= !isa<AffineBinaryOpExpr>(expr) ||
                             expr.getKind() <= AffineExprKind::Mul;
        });
    opInfo.accesses.push_back(access);
  }
  return opInfo;
}

bool reachesYield(Value value, unsigned yieldIndex,
                  llvm::SmallDenseSet<Value> &visited) {
  return visited.insert(value).second &&
         llvm::any_of(value.getUses(), [&](OpOperand &use) {
           Operation *user = use.getOwner();
           if (user->getBlock() != value.getParentBlock() ||
               isa<arith::SelectOp>(user) || user->getNumRegions() > 0)
             return false;
           if (isa<linalg::YieldOp>(user))
             return use.getOperandNumber() == yieldIndex;
           return llvm::any_of(user->getResults(), [&](Value result) {
             return reachesYield(result, yieldIndex, visited);
           });
         });
}

Dims getIndexAt(Step &step, const OperandAccess &access,
                ArrayRef<int64_t> point) {
  Dims index;
  for (AffineExpr expr : access.map.getResults())
    index.push_back(evaluateAffineExpr(step, expr, point, point.size()));
  return index;
}

/// Returns the position of `operand` at `point`, or -1 after a fault.
int64_t getPosition(const StructuredExecution &execution, unsigned operand,
                    const Dims &point) {
  const OperandAccess &access = execution.opInfo.accesses[operand];
  if (access.isLinear)
    return execution.getLinearPosition(operand, point);
  Dims index = getIndexAt(execution.step, access, point);
  if (execution.views[operand]->contains(index))
    return execution.views[operand]->position(index);
  execution.step.fail(Fault::OutOfBounds,
                      "an indexing map reaches out of bounds");
  return -1;
}

bool executePoint(const StructuredExecution &execution, const Dims &point) {
  Step &step = execution.step;
  const StructuredOpInfo &opInfo = execution.opInfo;
  ArrayRef<ViewRef> views = execution.views;
  for (unsigned i = 0; i < views.size(); ++i) {
    const std::optional<uint32_t> &slot = opInfo.accesses[i].slot;
    if (!slot || !views[i])
      continue;
    int64_t position = getPosition(execution, i, point);
    if (position < 0)
      return false;
    step.frame.slots[*slot] = step.memory.loadAt(*views[i], position);
  }
  Instruction *terminator =
      step.machine.runRegion(step.frame, step.instruction.regions[0]);
  step.resume();
  if (!terminator)
    return false;
  Step yield(step.machine, step.frame, *terminator);
  for (unsigned i = opInfo.numInputs; i < views.size(); ++i) {
    int64_t position = getPosition(execution, i, point);
    if (position < 0)
      return false;
    step.memory.storeAt(*views[i], position,
                        yield.operand(i - opInfo.numInputs));
  }
  return true;
}

/// Binds the operands of a structured op, and selects how to execute it.
class StructuredOpExecutor : StructuredExecution {
public:
  StructuredOpExecutor(Step &step, StructuredOpInfo &opInfo)
      : StructuredExecution{step, opInfo}, memory(step.memory) {}

  void run() {
    bindOperands();
    if (!inferBounds())
      return;
    std::optional<int64_t> pointCount = getCheckedCount(bounds);
    if (!pointCount)
      memory.spend(INT64_MAX);
    else if (*pointCount > 0 && !step.failed() && prepareAddressing())
      executeIterations(*pointCount);
    if (pointCount == 0 && step.machine.level == Level::Source)
      forgetUnreadOutputs();
    for (unsigned i = opInfo.numInputs; i < views.size(); ++i)
      step.yieldDestination(std::move(views[i]), i - opInfo.numInputs);
  }

private:
  void bindOperands() {
    for (auto [index, access] : llvm::enumerate(opInfo.accesses)) {
      if (index >= opInfo.numInputs) {
        views.push_back(step.destination(step.op()->getOperand(index)));
        // If the op does not read an output, the elements that it does not
        // write are unspecified.
        if (!access.slot && !views.back()->isMemory())
          memory.forget(*views.back());
      } else if (step.operandType(index).isShaped() ||
                 access.map.getNumResults() > 0) {
        views.push_back(step.operand(index).view);
      } else {
        views.emplace_back();
        if (access.slot)
          step.frame.slots[*access.slot] = step.operand(index);
      }
    }
  }

  /// With no iteration, an output keeps its contents only if the yielded value
  /// is certain to depend on it.
  void forgetUnreadOutputs() {
    for (auto [index, output] : llvm::enumerate(
             cast<linalg::LinalgOp>(step.op()).getRegionOutputArgs()))
      if (!views[opInfo.numInputs + index]->isMemory() &&
          !reachesYieldUnconditionally(output, index))
        memory.forget(*views[opInfo.numInputs + index]);
  }

  bool inferBounds() {
    bounds.assign(opInfo.numLoops, -1);
    for (auto [access, view] : llvm::zip(opInfo.accesses, views))
      for (auto [dim, expr] : llvm::enumerate(access.map.getResults())) {
        auto loop = dyn_cast<AffineDimExpr>(expr);
        if (!loop)
          continue;
        int64_t &bound = bounds[loop.getPosition()];
        if (bound >= 0 && bound != view->sizes[dim])
          step.fail(Fault::Undefined, "the operands' shapes do not agree");
        bound = view->sizes[dim];
      }
    return !step.failed();
  }

  /// Computes each operand's stride in each loop, and checks the bounds of
  /// linear accesses at their extremes. Returns false after a fault.
  bool prepareAddressing() {
    Dims origin(bounds.size(), 0);
    for (const auto &[index, access, view] :
         llvm::enumerate(opInfo.accesses, views)) {
      Dims &addressing = addressings.emplace_back(bounds.size() + 1, 0);
      bool isOutput = index >= opInfo.numInputs;
      if (!view || !(isOutput || access.slot))
        continue;
      if (!(isOutput ? memory.canWrite(*view) : memory.canRead(*view)) ||
          !access.isLinear)
        continue;
      Dims firstIndex = getIndexAt(step, access, origin);
      std::array extremes{firstIndex, firstIndex};
      addressing.back() = view->position(firstIndex);
      for (size_t loop = 0; loop < bounds.size(); ++loop) {
        llvm::SaveAndRestore unitStepGuard(origin[loop], int64_t{1});
        Dims nextIndex = getIndexAt(step, access, origin);
        addressing[loop] = view->position(nextIndex) - addressing.back();
        for (size_t dim = 0; dim < nextIndex.size(); ++dim)
          extremes[nextIndex[dim] > firstIndex[dim]][dim] +=
              (nextIndex[dim] - firstIndex[dim]) * (bounds[loop] - 1);
      }
      if (!view->contains(extremes[0]) || !view->contains(extremes[1]))
        step.fail(Fault::OutOfBounds, "an indexing map reaches out of bounds");
    }
    return !step.failed();
  }

  void executeIterations(int64_t pointCount) {
    if (pointCount >= kMinPointsForHashing && step.machine.hashLog &&
        executeHashed(*this, pointCount))
      return;
    if (step.machine.hashLog)
      recordMaskableOperands(*this);
    if (memory.spend(pointCount) &&
        (pointCount < kMinPointsForRows || !executeRows(*this)))
      executePoints(*this);
  }

  Memory &memory;
};

void runSoftmax(Step &step) {
  auto op = step.as<linalg::SoftmaxOp>();
  Memory &memory = step.memory;
  ViewRef input = step.operand(0).view;
  ViewRef output = step.destination(op.getOutput());
  const ScalarFormat &format = input->element->format;
  if (!format.floating || input->element->kind != TypeInfo::Scalar ||
      output->element != input->element)
    return step.fail(Fault::Unsupported, "softmax is modelled only on floats");
  if (input->sizes != output->sizes)
    return step.fail(Fault::Undefined, "the operands' shapes do not agree");

  auto roundToFormat = [&](double value) {
    return format.toDouble(format.fromDouble(value));
  };
  uint64_t axis = op.getDimension();
  Dims rows = input->sizes;
  int64_t length = std::exchange(rows[axis], 1);
  forEachIndex(rows, [&](Dims index) {
    SmallVector<double> row;
    State worstState = State::Specified;
    double maximum = -HUGE_VAL;
    for (index[axis] = 0; index[axis] < length; ++index[axis]) {
      Cell cell = memory.load(*input, index).cell;
      worstState = std::max<State>(worstState, cell.state);
      maximum = std::max(maximum, row.emplace_back(format.toDouble(cell.bits)));
    }
    double sum = 0;
    for (double &value : row) {
      value = roundToFormat(std::exp(roundToFormat(value - maximum)));
      sum = roundToFormat(sum + value);
    }
    for (index[axis] = 0; index[axis] < length; ++index[axis])
      memory.store(*output, index,
                   Cell{.bits = format.fromDouble(row[index[axis]] / sum),
                        .state = worstState});
  });
  step.yieldDestination(std::move(output));
}

/// Calls `visit` with each index of `packed` and the corresponding index of
/// `unpacked`, which is out of bounds for padding.
template <typename Op>
void forEachPackedIndex(Step &step, const View &packed, const View &unpacked,
                        function_ref<void(const Dims &, const Dims &)> visit) {
  auto op = step.as<Op>();
  Dims tiles = step.mixed(op.getStaticInnerTiles(), op.getInnerTiles());
  ArrayRef<int64_t> permutation = op.getOuterDimsPerm();
  size_t rank = unpacked.rank();
  auto getUnpackedIndex = [&](const Dims &index) {
    Dims result(rank);
    for (size_t dim = 0; dim < rank; ++dim)
      result[permutation.empty() ? dim : permutation[dim]] = index[dim];
    for (auto [tile, dim] : llvm::enumerate(op.getInnerDimsPos()))
      result[dim] = (result[dim] * tiles[tile]) + index[rank + tile];
    return result;
  };
  Dims outer(ArrayRef(packed.sizes).take_front(rank));
  outer.resize(packed.rank(), 0);
  if (ArrayRef(packed.sizes).drop_front(rank) != ArrayRef(tiles) ||
      !llvm::equal(getUnpackedIndex(outer), unpacked.sizes,
                   std::greater_equal<>()))
    return step.fail(Fault::Undefined, "the operands' shapes do not agree");
  forEachIndex(packed.sizes, [&](const Dims &index) {
    visit(index, getUnpackedIndex(index));
  });
}

void runPack(Step &step) {
  Value padding = step.as<linalg::PackOp>().getPaddingValue();
  ViewRef source = step.operand(0).view;
  ViewRef result = step.destination(step.op()->getOperand(1));
  forEachPackedIndex<linalg::PackOp>(
      step, *result, *source, [&](const Dims &packed, const Dims &unpacked) {
        step.memory.store(*result, packed,
                          padding && !source->contains(unpacked)
                              ? step[padding]
                              : step.memory.load(*source, unpacked));
      });
  step.yieldDestination(std::move(result));
}

void runUnpack(Step &step) {
  ViewRef source = step.operand(0).view;
  ViewRef result = step.destination(step.op()->getOperand(1));
  forEachPackedIndex<linalg::UnPackOp>(
      step, *source, *result, [&](const Dims &packed, const Dims &unpacked) {
        if (result->contains(unpacked))
          step.memory.store(*result, unpacked,
                            step.memory.load(*source, packed));
      });
  step.yieldDestination(std::move(result));
}

} // namespace

bool reachesYieldUnconditionally(Value value, unsigned yieldIndex) {
  llvm::SmallDenseSet<Value> visited;
  return reachesYield(value, yieldIndex, visited);
}

void executePoints(StructuredExecution &execution) {
  Machine &machine = execution.step.machine;
  Dims point(execution.bounds.size(), 0);
  llvm::SaveAndRestore<const Dims *> pointGuard(machine.linalgPoint, &point);
  int &activeCount = machine.memory.activeStructuredOpCount;
  llvm::SaveAndRestore activeCountGuard(activeCount, activeCount + 1);
  while (executePoint(execution, point) && advance(point, execution.bounds))
    ;
}

void runStructured(Step &step) {
  StructuredOpExecutor(step, step.cached([&] {
    return analyzeStructuredOp(step);
  })).run();
}

void defineLinalg(Semantics &semantics) {
  semantics.define("linalg.yield", leaveRegion);
  semantics.define("linalg.index", [](Step &step) {
    step.set(Datum::of(
        (*step.machine.linalgPoint)[step.as<linalg::IndexOp>().getDim()]));
  });
  semantics.define("linalg.softmax", runSoftmax);
  semantics.define("linalg.pack", runPack);
  semantics.define("linalg.unpack", runUnpack);
}

} // namespace bufsmith
