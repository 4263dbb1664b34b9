#include "tools/corpus/FindingReplay.h"

namespace bufsmith {

std::vector<Verdict> replayFinding(CheckContext checkContext,
                                   const CheckCommand &check,
                                   const TestCase &program,
                                   const Finding &finding) {
  // Triage has confirmed a hang with the full timeout.
  Seconds shortTimeout = std::max(checkContext.timeout / 10, Seconds(0.03));
  if (finding.verdict.kind == FailureKind::Hang)
    checkContext.timeout = shortTimeout;
  std::vector verdicts{
      checkIsolated(checkContext, program, CheckMode::Thorough)};
  if (finding.isFlaky())
    verdicts.insert(verdicts.begin(), finding.verdict);
  else if (verdicts.front().hasSameFailure(finding.verdict))
    return verdicts;
  // A use of freed memory has another symptom on another heap.
  constexpr int kHeapCount = 4;
  for (int heapIndex = 0; heapIndex < kHeapCount; ++heapIndex)
    verdicts.push_back(checkInNewProcess(withShortTimeout(check, shortTimeout),
                                         printTestCase(program), heapIndex));
  return verdicts;
}

} // namespace bufsmith
