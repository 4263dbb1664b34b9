// Oracle: a program and its twin, which is equivalent, both compile to right
// code and allocate equally often.

#include "ir/Queries.h"
#include "oracles/Oracle.h"
#include "oracles/checker/PermittedValues.h"
#include "oracles/localization/Blame.h"
#include "oracles/localization/Localization.h"

#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SubsetOpInterface.h"

using namespace mlir;
using llvm::formatv;

namespace bufsmith {

/// Those of the program, and those of its twin.
using TwinAllocations = std::array<std::optional<Allocations>, 2>;

static bool haveDifferentCounts(const TwinAllocations &counts) {
  return counts[0] && counts[1] && counts[0]->count != counts[1]->count;
}

static TwinAllocations countAllocations(StageRunner &runner, ModuleOp twin,
                                        size_t passCount) {
  return {
      runAndLocalize(runner, *runner.testCase.module, passCount).allocations,
      runAndLocalize(runner, twin, passCount).allocations};
}

/// Whether One-Shot Bufferize avoids a copy at `op` only if it knows that two
/// tensors are the same whole buffer. By design, a slice never counts as that.
static bool reliesOnEquivalence(Operation *op) {
  auto isTensor = llvm::IsaPred<TensorType>;
  if (isa<LoopLikeOpInterface, CallOpInterface>(op))
    return llvm::any_of(op->getOperandTypes(), isTensor);
  return isa<DestinationStyleOpInterface, SubsetInsertionOpInterface>(op) &&
         llvm::count_if(op->getOperandTypes(), isTensor) > 1;
}

/// A twin that means something else says nothing about the compiler.
static std::optional<Verdict> checkEquivalence(const StageRunner &runner,
                                               ModuleOp twin) {
  const TestCase &program = runner.testCase;
  Program decoded(runner.checkContext.semantics, twin);
  for (const auto &[index, invocation, expected] :
       llvm::enumerate(program.invocations, runner.expected)) {
    RunOptions options{.layoutGap = getLayoutGap(index)};
    RunResult outcome = runProgram(decoded, invocation, options);
    std::optional<Verdict> unequal =
        outcome.fault
            ? diagnoseSource(*outcome.fault)
            : compareWithPermittedValues(runner.checkContext.semantics,
                                         invocation, program.pipeline,
                                         {*program.module, options, expected},
                                         {twin, options, outcome});
    if (!unequal)
      continue;
    if (!outcome.fault)
      unequal->verdictKind =
          program.twin ? VerdictKind::InvalidInput : VerdictKind::InternalError;
    unequal->message = "the twin is not equivalent: " + unequal->message;
    return unequal;
  }
  return std::nullopt;
}

std::optional<Verdict> checkTwin(StageOutput &stage) {
  StageRunner &runner = stage.runner;
  const TestCase &program = runner.testCase;
  Passes passes = stage.passes;
  Twin rewritten = findTwin(program);
  ModuleOp twin = *rewritten.module;
  if (!twin)
    return std::nullopt;
  runner.makeExpectedExact();
  if (std::optional<Verdict> unequal = checkEquivalence(runner, twin))
    return unequal;
  Verdict other = runAndLocalize(runner, twin, passes.size());
  if (other.verdictKind != VerdictKind::Ok) {
    other.message = "in the twin: " + other.message;
    return other;
  }
  if (!rewritten.keepsAllocations || rewritten.feedsUnusedResult)
    return std::nullopt;

  TwinAllocations counts{stage.allocations, other.allocations};
  // Deallocation adds buffers of its own.
  size_t end = countPassesBeforeDeallocation(passes);
  if (end < passes.size())
    counts = countAllocations(runner, twin, end);
  if (!haveDifferentCounts(counts))
    return std::nullopt;
  // Adding an op that changes nothing and removing one are the same test.
  bool isLongerWorse = (countOps(twin) > countOps(*program.module)) ==
                       (counts[1]->count > counts[0]->count);
  if (isLongerWorse && rewritten.changesEquivalence &&
      containsOp(twin, reliesOnEquivalence))
    return std::nullopt;
  // The pass at fault is the one from which on they differ.
  while (end > 1 && !isBufferizer(passes[end - 1]) &&
         haveDifferentCounts(countAllocations(runner, twin, end - 1)))
    --end;

  Verdict verdict = makeFinding(
      FailureKind::Allocations,
      formatv("{0} allocates {1}", rewritten.rewrite,
              counts[1]->count > counts[0]->count ? "more" : "less"),
      formatv("the program allocates {0} times, but with {1} {2} times",
              counts[0]->count, rewritten.rewrite, counts[1]->count),
      rewritten.location);
  verdict.pass = passes[end - 1].name;
  verdict.allocations = stage.allocations;
  verdict.countReference = CountReference::Twin;
  if (!program.twin)
    verdict.site = formatv("a redundant view {0} {1} an allocation",
                           rewritten.site, isLongerWorse ? "costs" : "saves");
  if (runner.mode == CheckMode::Explained) {
    verdict.before =
        printListing(*cloneWithoutTwinMark(*program.module), verdict.notes);
    verdict.after = printListing(twin, verdict.notes);
  }
  return verdict;
}

} // namespace bufsmith
