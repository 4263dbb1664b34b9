#include "fuzz/PendingTriage.h"

#include "ir/TestCaseReader.h"
#include "support/Files.h"
#include "triage/Triage.h"

using namespace llvm;

namespace bufsmith {

/// Returns the known cause of a suspected hang, which is slow to confirm. A
/// pass that reads uninitialized memory hangs on one heap and crashes on
/// another.
static const Finding *findCauseOfHang(const CauseMatcher &causes,
                                      const CheckCommand &check,
                                      const TestCase &program, StringRef text,
                                      const Verdict &hang) {
  if (const Finding *cause = causes.findBySymptom(hang, &program))
    return cause;
  constexpr int kMaxAttempts = 4;
  for (int i = 0; i < kMaxAttempts; ++i)
    if (Verdict other = checkInNewProcess(withShortTimeout(check), text, i);
        other.isFindingOf(FailureKind::Crash))
      return causes.findBySymptom(other, &program);
  return nullptr;
}

void triagePending(CheckContext &checkContext,
                   const CampaignDirectory &directory,
                   const CauseMatcher &causes, const CheckCommand &check,
                   const std::string &key, Deadline deadline,
                   SendMessage<TriageResult> sendResult) {
  auto sendFinding = [&](const Finding &finding) {
    sendResult({TriageResult::Confirmed, finding});
  };
  std::string text =
      expectedToOptional(readFile(directory.getPendingPath(key))).value_or("");
  std::optional<TestCase> program =
      parseTestCase(text, checkContext.context, checkContext.semantics);
  if (!program ||
      errorToBool(resolveStoredPipeline(checkContext, program->pipeline)))
    return;
  const Bucket &bucket = directory.buckets.at(key);
  if (bucket.sample.kind == FailureKind::Hang && !bucket.isExplained)
    if (const Finding *known =
            findCauseOfHang(causes, check, *program, text, bucket.sample))
      return sendFinding(*known);
  Verdict failure = confirmFailure(checkContext, *program);
  if (!failure.isNewFinding()) {
    if (failure.inBaseline ||
        is_contained(
            {VerdictKind::Ok, VerdictKind::Refused, VerdictKind::Undefined},
            failure.verdictKind))
      sendResult({TriageResult::NotRepeated});
    return;
  }
  // A hang has been confirmed with a long timeout, in several rounds.
  std::optional<bool> isRegression = true;
  if (checkContext.baseline && failure.kind != FailureKind::Hang)
    isRegression = confirmRegression(check, text);
  if (isRegression != true)
    return sendResult(
        {isRegression ? TriageResult::NotRepeated : TriageResult::NotRerun});
  sendFinding(triageFailure(checkContext, *program, failure, causes, check,
                            bucket.isExplained,
                            {.deadline = deadline, .onProgress = sendFinding}));
}

} // namespace bufsmith
