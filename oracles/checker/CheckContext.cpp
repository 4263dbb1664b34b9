// The operations that concern the target and the baseline together.

#include "ir/DeadCode.h"
#include "oracles/BaselineOracle.h"
#include "oracles/Check.h"
#include "oracles/checker/Probes.h"

using namespace llvm;

namespace bufsmith {

Verdict checkTestCase(CheckContext &checkContext, const TestCase &program,
                      CheckMode mode, OutputObserver observer) {
  Verdict verdict =
      checkContext.baseline
          ? checkAgainstBaseline(checkContext, program, mode, observer)
          : checkOnTarget(checkContext, checkContext.target, program, mode,
                          observer);
  if (!verdict.isFindingOf(FailureKind::Allocations))
    return verdict;
  // A buffer that only dead code needs is not worth a report, since any real
  // pipeline removes that code first.
  TestCase live = program.clone();
  bool hasDeadCode = eraseDeadCode(*live.module);
  if (live.twin)
    hasDeadCode |= eraseDeadCode(*live.twin);
  if (!hasDeadCode)
    return verdict;
  if (Verdict liveVerdict = checkTestCase(checkContext, live, CheckMode::Quick);
      liveVerdict.isFindingOf(FailureKind::Allocations) &&
      liveVerdict.inBaseline == verdict.inBaseline)
    return verdict;
  if (verdict.isNewFinding() && checkContext.baseline)
    verdict.baselineRelation = BaselineRelation::Different;
  return {.baselineRelation = verdict.baselineRelation,
          .allocations = verdict.allocations};
}

Expected<Pipeline> resolvePipeline(CheckContext &checkContext, Passes passes) {
  Expected<Pipeline> resolved = checkContext.target.resolvePipeline(passes);
  if (resolved && checkContext.baseline)
    if (Error error =
            checkContext.baseline->resolvePipeline(*resolved).takeError())
      return createStringError("the baseline " + toString(std::move(error)));
  if (resolved)
    probePassRoles(checkContext, *resolved);
  return resolved;
}

Error resolveStoredPipeline(CheckContext &checkContext, Pipeline &pipeline) {
  if (Error error =
          resolvePipeline(checkContext,
                          pipeline.empty() ? getDefaultPipeline() : pipeline)
              .moveInto(pipeline))
    return error;
  // Only now, because a named pipeline may hide one.
  return verifyNoSideEffects(pipeline);
}

} // namespace bufsmith
