#include "triage/KnownIssues.h"

#include "ir/TestCaseReader.h"
#include "support/ProcessPool.h"
#include "triage/Triage.h"
#include "triage/causes/CauseAnalysis.h"

#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace bufsmith {

/// The most real time for the reduction of one case.
constexpr Seconds kReductionTime{30};
/// A program of this size is not worth reducing.
constexpr int kMinimalOpCount = 2;

KnownTestCase makeKnownTestCase(const Finding &finding) {
  return {.name = finding.id,
          .text = finding.reduced,
          .failures = {recordFailure(finding.verdict)},
          .isReduced = true,
          .isFlaky = finding.isFlaky()};
}

/// How the linked MLIR fails on `program`, if it does.
static std::vector<RecordedFailure>
findLinkedFailure(CheckContext &checkContext, const TestCase &program) {
  if (errorToBool(checkContext.reference->resolvePipeline(program.pipeline)
                      .takeError()))
    return {};
  CheckContext reference = checkContext.withTarget(*checkContext.reference);
  Verdict verdict = confirmFailure(reference, program);
  if (!verdict.isFinding())
    return {};
  return {recordFailure(verdict)};
}

inline namespace {

/// One root cause of a known test case, or why the case excuses nothing.
struct ReplayResult {
  std::optional<Finding> finding;
  std::string problem;
  bool isUnreadable = false;

  static void visitFields(auto &self, auto &visit) {
    visit("finding", self.finding);
    visit("problem", self.problem);
    visit("unreadable", self.isUnreadable);
  }
};

} // namespace

static void replayKnownTestCase(CheckContext checkContext,
                                const KnownTestCase &known,
                                SendMessage<ReplayResult> sendResult) {
  std::optional<TestCase> program =
      parseTestCase(known.text, checkContext.context, checkContext.semantics);
  if (!program)
    return sendResult(
        {.problem = "its program cannot be read", .isUnreadable = true});
  if (Error error = resolveStoredPipeline(checkContext, program->pipeline))
    return sendResult({.problem = toString(std::move(error))});
  auto sendFinding = [&](Finding finding) {
    sendResult({finding});
    if (!known.isFlaky)
      return;
    finding.setCause(getHeapDependentCause(finding.verdict, finding.trigger));
    sendResult({finding});
  };
  // The forms of a flaky failure need not show in this run.
  for (const RecordedFailure &failure : known.failures)
    if (std::optional<Verdict> recorded = failure.toVerdict();
        recorded && known.isFlaky && findPass(program->pipeline, failure.pass))
      sendFinding(makeFindingAsIs(checkContext, *program, *recorded));
  if (known.isFlaky ||
      any_of(known.failures, [](const RecordedFailure &failure) {
        return failure.kind == FailureKind::Hang;
      }))
    checkContext.timeout = std::min(checkContext.timeout, Seconds(0.03));
  Verdict verdict = confirmFailure(checkContext, *program);
  if (!verdict.isFinding())
    return;
  bool isAsRecorded =
      !known.failures.empty()
          ? isRecorded(verdict, known.failures)
          : !checkContext.reference ||
                isRecorded(verdict, findLinkedFailure(checkContext, *program));
  if (!isAsRecorded)
    return sendResult(
        {.problem =
             formatv("it does not record its failure of today, {0} in "
                     "{1}: {2}",
                     getName(verdict.kind), verdict.pass, verdict.symptom)});
  // The root cause of a program that is not minimal may be too broad.
  sendFinding(
      known.isReduced || countOps(*program->module) <= kMinimalOpCount
          ? makeFindingAsIs(checkContext, *program, verdict)
          : identifyFinding(
                checkContext, *program, verdict,
                {.deadline = std::chrono::steady_clock::now() + kReductionTime,
                 .staysWithLinkedMLIR = true}));
}

Expected<std::vector<KnownIssue>>
replayKnownIssues(CheckContext &checkContext, ArrayRef<KnownTestCase> cases,
                  size_t jobs, function_ref<bool()> stops) {
  std::vector<std::vector<ReplayResult>> replies(cases.size());
  ProcessPool pool(jobs);
  for (size_t next = 0; next < cases.size() || pool.hasJobs();) {
    if (stops())
      return createStringError(
          "the campaign was stopped before the known issues were replayed");
    std::optional<size_t> slotIndex = pool.findIdleSlot();
    if (!slotIndex || next == cases.size()) {
      cantFail(pool.collectJob());
      continue;
    }
    pool.startJob<ReplayResult>(
        *slotIndex, ResourceLimits(),
        [&](SendMessage<ReplayResult> send) {
          replayKnownTestCase(checkContext, cases[next], send);
        },
        [&reply = replies[next]](StreamResult<ReplayResult> result) {
          reply = std::move(result.messages);
          return Error::success();
        });
    ++next;
  }

  std::vector<KnownIssue> issues;
  for (auto [known, reply] : zip(cases, replies)) {
    for (ReplayResult &result : reply) {
      if (result.isUnreadable)
        return createStringError("--known: " + known.name + ": " +
                                 result.problem);
      if (result.finding)
        issues.push_back({known.name, std::move(*result.finding)});
      else if (!known.isFlaky)
        WithColor::warning(errs(), "bufsmith")
            << "--known: " << known.name
            << " excuses nothing: " << result.problem << '\n';
    }
  }
  return issues;
}

Error replayFindingsWithoutCause(CheckContext &checkContext,
                                 MutableArrayRef<Finding> findings,
                                 size_t jobs) {
  std::vector<KnownTestCase> cases;
  for (const Finding &finding : findings)
    if (!finding.cause)
      cases.push_back(makeKnownTestCase(finding));
  Expected<std::vector<KnownIssue>> issues =
      replayKnownIssues(checkContext, cases, jobs, [] { return false; });
  if (!issues)
    return issues.takeError();
  for (KnownIssue &issue : *issues) {
    Finding &finding = *std::ranges::find(findings, issue.name, &Finding::id);
    finding.cause = std::move(issue.finding.cause);
    finding.trigger = std::move(issue.finding.trigger);
  }
  return Error::success();
}

} // namespace bufsmith
