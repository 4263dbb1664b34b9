// Oracle: on each input, the output gives the results of the source and makes
// no memory error.

#include "oracles/Oracle.h"
#include "oracles/checker/PermittedValues.h"

namespace bufsmith {

static void addAllocations(Allocations &sum, const Allocations &part) {
  sum.count += part.count;
  sum.bytes += part.bytes;
  sum.copies += part.copies;
  sum.copiedBytes += part.copiedBytes;
  sum.peakBytes = std::max(sum.peakBytes, part.peakBytes);
}

/// Compares `output` with a run of the twin `stage.source` on the invocation at
/// `index`. A twin has its own fastmath flags and its own rounding.
static std::optional<Verdict> compareWithTwin(const StageOutput &stage,
                                              size_t index,
                                              const RepeatableRun &output) {
  Semantics &semantics = stage.runner.checkContext.semantics;
  const Invocation &invocation = stage.runner.testCase.invocations[index];
  Program twin(semantics, stage.source);
  RunOptions options{.layoutGap = getLayoutGap(index)};
  RunResult expected = runProgram(twin, invocation, options);
  return compareWithPermittedValues(semantics, invocation, stage.passes,
                                    {stage.source, options, expected}, output);
}

/// Whether `actual`, a run with hashed ops that has the log `log`, differs from
/// `expected` in a way that exact runs must confirm.
static bool needsConfirmation(const RunResult &expected,
                              const RunResult &actual, const HashLog &log) {
  if (!actual.fault)
    return log.digests != log.reference->digests ||
           compareRuns(expected, actual).has_value();
  return log.hasDiverged || (actual.fault->kind != Fault::Unsupported &&
                             actual.fault->kind != Fault::Limit);
}

std::optional<Verdict> checkExecution(StageOutput &stage) {
  StageRunner &runner = stage.runner;
  const TestCase &program = runner.testCase;
  Semantics &semantics = runner.checkContext.semantics;
  Program compiled(semantics, stage.output);
  LevelInference levels(*program.module, stage.output);
  Allocations &allocations = stage.allocations.emplace();
  std::optional<Verdict> inconclusive;
  for (const auto &[index, invocation, expected] :
       llvm::enumerate(program.invocations, runner.expected)) {
    if (expected.fault)
      continue;
    RunOptions options =
        runner.getRunOptions(stage.passes.size(), index, levels);
    HashLog log{.reference = &runner.hashLogs[index]};
    if (log.reference->hasHashedOp())
      options.hashLog = &log;
    RunResult actual = runProgram(compiled, invocation, options);
    addAllocations(allocations, actual.allocations);
    // It is unobserved here, but it is where a later stage's failure began.
    if (stage.isSuspect && actual.wentOutOfBounds &&
        !expected.wentOutOfBounds && !actual.fault &&
        hasTrait(stage.passes.back().name, PassTrait::SimplifiesOps))
      actual.fault = Fault{Fault::Undefined, "a tensor op leaves its bounds",
                           actual.returnOp};
    if (options.hashLog == &log && needsConfirmation(expected, actual, log)) {
      runner.makeExpectedExact();
      return checkExecution(stage);
    }
    std::optional<Verdict> verdict = compareWithPermittedValues(
        semantics, invocation, stage.passes,
        {*program.module, {.layoutGap = getLayoutGap(index)}, expected},
        {stage.output, options, actual});
    if (verdict && stage.source != *program.module)
      if (std::optional<Verdict> twinVerdict =
              compareWithTwin(stage, index, {stage.output, options, actual});
          !twinVerdict || !twinVerdict->isFinding())
        verdict = std::move(twinVerdict);
    if (!verdict)
      continue;
    verdict->invocation = index;
    if (verdict->isFinding())
      return verdict;
    if (!inconclusive)
      inconclusive = std::move(verdict);
  }
  return inconclusive;
}

} // namespace bufsmith
