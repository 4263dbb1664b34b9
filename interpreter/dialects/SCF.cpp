#include "interpreter/dialects/Dialects.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace bufsmith {

int64_t getTripCount(Step &step, int64_t lower, int64_t upper, int64_t stride) {
  if (stride <= 0) {
    step.fail(Fault::Undefined, "the loop's step is not positive");
    return 0;
  }
  if (upper <= lower)
    return 0;
  uint64_t tripCount = llvm::divideCeil(static_cast<uint64_t>(upper) - lower,
                                        static_cast<uint64_t>(stride));
  return static_cast<int64_t>(std::min<uint64_t>(tripCount, INT64_MAX));
}

void runCountedLoop(Step &step, int64_t lower, int64_t upper, int64_t stride,
                    Datums iterArgs) {
  const DecodedBlock &body = step.instruction.regions[0].front();
  const ScalarFormat &format =
      step.frame.function.slotTypes[body.firstArgument]->format;
  int64_t tripCount = getTripCount(step, lower, upper, stride);
  step.machine.checkTripCount(tripCount);
  for (int64_t trip = 0; trip < tripCount && step.machine.countIteration();
       ++trip) {
    iterArgs.insert(iterArgs.begin(),
                    Cell::of(format.truncate(lower + (trip * stride))));
    iterArgs = step.runRegion(0, std::move(iterArgs));
  }
  step.setAll(std::move(iterArgs));
}

void forEachParallel(Step &step, ArrayRef<int64_t> lower,
                     ArrayRef<int64_t> upper, ArrayRef<int64_t> steps,
                     function_ref<void(Datums)> visit) {
  Dims tripCounts;
  for (size_t dim = 0; dim < lower.size(); ++dim)
    tripCounts.push_back(
        getTripCount(step, lower[dim], upper[dim], steps[dim]));
  if (llvm::is_contained(tripCounts, 0))
    return;
  step.machine.checkTripCount(getCheckedCount(tripCounts).value_or(INT64_MAX));
  step.memory.enterParallel();
  Dims tripIndices(tripCounts.size(), 0);
  int64_t iteration = 0;
  do {
    step.memory.setIteration(iteration++);
    Datums inductionValues;
    for (size_t dim = 0; dim < tripIndices.size(); ++dim)
      inductionValues.push_back(
          Datum::of(lower[dim] + (tripIndices[dim] * steps[dim])));
    // The terminator's regions may still use the iteration's allocas.
    size_t stackMark = step.memory.stackMark();
    visit(std::move(inductionValues));
    step.resume();
    if (step.op()->hasTrait<OpTrait::AutomaticAllocationScope>())
      step.memory.releaseStack(stackMark);
  } while (step.machine.countIteration() && advance(tripIndices, tripCounts));
  step.resume();
  step.memory.leaveParallel();
}

namespace {

void runSCFFor(Step &step) {
  auto op = step.as<scf::ForOp>();
  int64_t lower = step.integer(op.getLowerBound());
  int64_t upper = step.integer(op.getUpperBound());
  int64_t stride = step.integer(op.getStep());
  if (op.getUnsignedCmp() && (lower < 0 || upper < 0 || stride < 0))
    return step.fail(Fault::Unsupported,
                     "unsigned bounds with the top bit set are not modelled");
  runCountedLoop(step, lower, upper, stride, step.takeAll(3));
}

void runWhile(Step &step) {
  Datums iterArgs = step.takeAll();
  Machine::UncountedLoop loop;
  while (step.machine.countIteration()) {
    step.machine.countTrip(loop);
    std::optional<Step> condition = step.enter(0, std::move(iterArgs));
    if (!condition)
      return;
    bool shouldContinue = condition->integer(condition->op()->getOperand(0));
    iterArgs = condition->takeAll(1);
    if (!shouldContinue)
      return step.setAll(std::move(iterArgs));
    iterArgs = step.runRegion(1, std::move(iterArgs));
  }
}

void runIndexSwitch(Step &step) {
  auto op = step.as<scf::IndexSwitchOp>();
  const int64_t *found = llvm::find(op.getCases(), step.integer(op.getArg()));
  step.setAll(step.runRegion(
      found == op.getCases().end() ? 0 : found - op.getCases().begin() + 1));
}

/// Every iteration reads the initial value of a shared output. Each element
/// gets a backing store, to detect the use of an element that another iteration
/// writes.
void runForall(Step &step) {
  auto op = step.as<scf::ForallOp>();
  Memory &memory = step.memory;
  Dims lower = step.mixed(op.getStaticLowerBound(), op.getDynamicLowerBound());
  Dims upper = step.mixed(op.getStaticUpperBound(), op.getDynamicUpperBound());
  Dims steps = step.mixed(op.getStaticStep(), op.getDynamicStep());

  Datums sharedOutputs;
  Datums results;
  for (Value output : op.getOutputs()) {
    ViewRef shared = memory.snapshot(step.view(output));
    for (Cell &cell : shared->storage->cells)
      cell.backingStore = memory.addBackingStore(
          {.parent = cell.backingStore, .sharedBy = memory.nextParallelLoop()});
    results.emplace_back(memory.snapshot(*shared));
    sharedOutputs.emplace_back(std::move(shared));
  }

  forEachParallel(step, lower, upper, steps, [&](Datums arguments) {
    arguments.append(sharedOutputs);
    std::optional<Step> inParallel = step.enter(0, std::move(arguments));
    if (!inParallel)
      return;
    for (Instruction &instruction :
         inParallel->instruction.regions[0].front().instructions) {
      Step insert(step.machine, step.frame, instruction);
      insert.resume();
      instruction.executed = true;
      auto target = dyn_cast<BlockArgument>(instruction.op->getOperand(1));
      if (instruction.meaning != leaveRegion || !target)
        return insert.fail(Fault::Unsupported, "the op is not modelled");
      insertSlice(insert, *results[target.getArgNumber() - op.getRank()].view);
    }
  });

  for (Datum &result : results)
    for (Cell &cell : result.view->storage->cells)
      cell.backingStore = memory.getBackingStore(cell.backingStore).parent;
  step.setAll(std::move(results));
}

void runSCFParallel(Step &step) {
  auto op = step.as<scf::ParallelOp>();
  Datums accumulators = step.takeAll(3 * op.getNumLoops());
  forEachParallel(step, step.integers(op.getLowerBound()),
                  step.integers(op.getUpperBound()),
                  step.integers(op.getStep()), [&](Datums arguments) {
                    std::optional<Step> reduce =
                        step.enter(0, std::move(arguments));
                    for (unsigned i = 0; reduce && i < accumulators.size(); ++i)
                      for (Datum &accumulator : reduce->runRegion(
                               i, {accumulators[i], reduce->operand(i)}))
                        accumulators[i] = std::move(accumulator);
                  });
  step.setAll(std::move(accumulators));
}

} // namespace

void defineSCF(Semantics &semantics) {
  semantics.define("scf.if", [](Step &step) {
    step.setAll(step.runRegion(
        step.integer(step.as<scf::IfOp>().getCondition()) ? 0 : 1));
  });
  semantics.define("scf.execute_region", runOnce);
  semantics.define("scf.index_switch", runIndexSwitch);
  semantics.define("scf.for", runSCFFor);
  semantics.define("scf.while", runWhile);
  semantics.define("scf.forall", runForall);
  semantics.define("scf.parallel", runSCFParallel);
  for (const char *name :
       {"scf.yield", "scf.condition", "scf.reduce", "scf.reduce.return",
        "scf.forall.in_parallel", "tensor.parallel_insert_slice"})
    semantics.define(name, leaveRegion);
}

} // namespace bufsmith
