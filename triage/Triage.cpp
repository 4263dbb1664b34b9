#include "triage/Triage.h"

#include "ir/TestCaseReader.h"
#include "oracles/native/NativeOracle.h"
#include "reducers/Reducer.h"
#include "targets/server/runtime/HeapShuffle.h"
#include "triage/Normalizer.h"
#include "triage/causes/CauseAnalysis.h"
#include "triage/causes/ForcedCopies.h"

using namespace llvm;

namespace bufsmith {

Verdict confirmFailure(CheckContext &checkContext, const TestCase &program,
                       CheckMode mode) {
  constexpr int kMaxAttempts = 4;
  Verdict verdict;
  for (int i = 0; i < kMaxAttempts && verdict.verdictKind == VerdictKind::Ok;
       ++i) {
    if (i > 0)
      server::shuffleHeap();
    verdict = checkIsolated(checkContext, program, mode);
  }
  return verdict;
}

/// Sets the repeat rate of `finding`. Returns whether its reduced program
/// failed alike on every heap.
static bool measureRepeatRate(CheckCommand check, Finding &finding,
                              Seconds timeout) {
  // A crash may be a hang on another heap. With a tenth of the timeout, `check`
  // gives up on that when it would otherwise begin its second, long run.
  if (finding.verdict.kind == FailureKind::Crash)
    check = withShortTimeout(check, std::max(timeout / 10, Seconds(0.03)));
  if (finding.verdict.kind == FailureKind::Hang)
    check = withShortTimeout(check);
  // Each run starts a process, so only a flaky finding gets many.
  constexpr int kMaxRuns = 8;
  int minRuns = finding.verdict.kind == FailureKind::Crash ? 5 : 3;
  int runs = 0;
  int repeats = 0;
  for (; runs < (repeats == runs ? minRuns : kMaxRuns); ++runs)
    repeats +=
        checkInNewProcess(runs % 3 == 1 ? withPoisonedHeap(check) : check,
                          finding.reduced, runs)
            .hasSameFailure(finding.verdict);
  bool isOriginalRepeated = checkInNewProcess(check, finding.original)
                                .hasSameFailure(finding.verdict);
  // The run that explained it counts too.
  finding.repeatRate = (repeats + isOriginalRepeated + 1.0) / (runs + 2.0);
  return repeats == runs;
}

/// Reduces `failure` on the linked MLIR first if that shares it, which is
/// faster. A failure that it does not share must not turn into one that it
/// does.
static void reduceOnAnyTarget(CheckContext &checkContext,
                              const TestCase &program, const Verdict &failure,
                              ReduceOptions options, bool staysWithLinkedMLIR) {
  Target *linked = checkContext.reference;
  if (!linked || failure.kind == FailureKind::Hang ||
      errorToBool(linked->resolvePipeline(program.pipeline).takeError()))
    return void(reduceTestCase(checkContext, program, failure, options));
  CheckContext reference = checkContext.withTarget(*linked);
  Verdict referenceVerdict =
      checkIsolated(reference, program, CheckMode::Thorough);
  if (referenceVerdict.isFindingOf(failure.kind) &&
      referenceVerdict.pass == failure.pass) {
    TestCase smaller = reduceTestCase(reference, program, referenceVerdict,
                                      {.deadline = options.deadline});
    if (Verdict verdict =
            checkIsolated(checkContext, smaller, CheckMode::Thorough);
        verdict.hasSameFailure(failure) &&
        options.extraPredicate(smaller, verdict)) {
      options.onProgress(printTestCase(smaller), "");
      if (!staysWithLinkedMLIR)
        reduceTestCase(checkContext, smaller, failure, options);
      return;
    }
    if (staysWithLinkedMLIR)
      return;
  } else if (referenceVerdict.verdictKind == VerdictKind::Ok &&
             !checkContext.baseline) {
    options.extraPredicate =
        [&, isAllowed = options.extraPredicate](const TestCase &candidate,
                                                const Verdict &verdict) {
          return isAllowed(candidate, verdict) &&
                 !checkIsolated(reference, candidate, CheckMode::Quick)
                      .hasSameFailure(failure);
        };
  }
  reduceTestCase(checkContext, program, failure, options);
}

/// The failure that the case in `text` shows most often in the pass of
/// `failure`, on different heaps. A pass that uses freed memory has many
/// symptoms, and a rare one resists reduction.
static std::optional<Verdict>
findMostFrequentFailure(CheckContext &checkContext, StringRef text,
                        const Verdict &failure, CheckMode mode) {
  constexpr size_t kMaxAttempts = 12;
  // Each copy stays alive, so that the next try has another heap.
  std::vector<TestCase> copies;
  std::vector<Verdict> seen;
  auto countEqual = [&](const Verdict &verdict) {
    return count_if(seen, [&](const Verdict &other) {
      return other.hasSameFailure(verdict);
    });
  };
  while (copies.size() <
         (failure.kind == FailureKind::Hang ? 1 : kMaxAttempts)) {
    std::optional<TestCase> copy =
        parseTestCase(text, checkContext.context, checkContext.semantics);
    if (!copy)
      break;
    Verdict verdict = checkIsolated(
        checkContext, copies.emplace_back(std::move(*copy)), mode);
    if (!verdict.hasSameFailure(failure) &&
        !(verdict.hasVariableSymptom() && verdict.pass == failure.pass &&
          verdict.inBaseline == failure.inBaseline))
      continue;
    seen.push_back(std::move(verdict));
    if (countEqual(seen.back()) > 1 ||
        (copies.size() == 1 && seen.back().hasSameFailure(failure)))
      return seen.back();
  }
  return seen.empty() ? std::nullopt : std::optional(seen.front());
}

static Finding makeUnreducedFinding(const TestCase &program,
                                    const Verdict &failure) {
  std::string text = printTestCase(program);
  int opCount = countOps(*program.module);
  Finding finding{.verdict = failure,
                  .pipeline = printPipeline(program.pipeline),
                  .originalOps = opCount,
                  .reducedOps = opCount,
                  .original = text,
                  .reduced = text};
  finding.trigger = findTrigger(program, failure.pass);
  finding.setCause(getUnrepairedCause(failure, {}));
  return finding;
}

Finding makeFindingAsIs(CheckContext &checkContext, const TestCase &program,
                        const Verdict &failure) {
  Finding finding = makeUnreducedFinding(program, failure);
  finding.setCause(identifyRootCause(checkContext, program, failure));
  return finding;
}

static Finding reduceAndExplain(CheckContext &checkContext,
                                const TestCase &program, const Verdict &failure,
                                const TriageOptions &options) {
  auto start = std::chrono::steady_clock::now();
  Finding finding = makeUnreducedFinding(program, failure);
  std::vector<std::string> steps{finding.original};
  reduceOnAnyTarget(
      checkContext, program, failure,
      {.extraPredicate =
           [&](const TestCase &candidate, const Verdict &verdict) {
             return !options.excludedCauses ||
                    !options.excludedCauses->mayBeRepaired(checkContext,
                                                           candidate, verdict);
           },
       .deadline = options.deadline,
       .onProgress = [&](StringRef text,
                         StringRef) { steps.emplace_back(text); }},
      options.staysWithLinkedMLIR);
  finding.reductionSeconds =
      Seconds(std::chrono::steady_clock::now() - start).count();

  // A flaky failure may not show again on the smallest program, so go back.
  for (size_t distance = 1; distance < 2 * steps.size(); distance *= 2) {
    const std::string &text =
        steps[steps.size() - std::min(distance, steps.size())];
    std::optional<Verdict> verdict = findMostFrequentFailure(
        checkContext, text, failure, CheckMode::Explained);
    if (!verdict)
      continue;
    std::optional<TestCase> reduced =
        parseTestCase(text, checkContext.context, checkContext.semantics);
    finding.verdict = std::move(*verdict);
    finding.reduced = text;
    finding.reducedOps = countOps(*reduced->module);
    finding.pipeline = printPipeline(reduced->pipeline);
    finding.trigger = findTrigger(*reduced, finding.verdict.pass);
    finding.setCause(
        identifyRootCause(checkContext, *reduced, finding.verdict));
    break;
  }
  options.onProgress(finding);
  return finding;
}

/// Which op a wrong type breaks depends on the ops around it. On a program that
/// is already minimal, going on with any symptom leads the hits of one bug to
/// the same simplest symptom.
static bool reduceToSimplestSymptom(CheckContext &checkContext,
                                    TestCase &program, Verdict &failure,
                                    Deadline deadline) {
  if (!failure.hasVariableSymptom() || isWrongCode(failure.kind))
    return false;
  TestCase simplest =
      reduceTestCase(checkContext, program, failure,
                     {.allowSameFailureClass = true, .deadline = deadline});
  Verdict verdict = checkIsolated(checkContext, simplest, CheckMode::Thorough);
  if (!verdict.hasSameFailureClass(failure) || verdict.hasSameFailure(failure))
    return false;
  program = std::move(simplest);
  failure = std::move(verdict);
  return true;
}

Finding identifyFinding(CheckContext &checkContext, const TestCase &program,
                        const Verdict &failure, const TriageOptions &options) {
  options.onProgress(makeUnreducedFinding(program, failure));
  // Normalize before reducing, while all live values are present, and again
  // after, when other bugs have been removed.
  TestCase normalizedProgram = program.clone();
  Verdict normalized = failure;
  if (failure.kind != FailureKind::Hang)
    normalized = findMostFrequentFailure(checkContext, printTestCase(program),
                                         failure, CheckMode::Thorough)
                     .value_or(failure);
  normalizeFailure(checkContext, normalizedProgram, normalized);
  Finding finding =
      reduceAndExplain(checkContext, normalizedProgram, normalized, options);
  using Transform = function_ref<bool(CheckContext &, TestCase &, Verdict &)>;
  auto simplifySymptom = [&](CheckContext &checkContext, TestCase &program,
                             Verdict &failure) {
    return reduceToSimplestSymptom(checkContext, program, failure,
                                   options.deadline);
  };
  for (Transform transform :
       {Transform(normalizeFailure), Transform(simplifySymptom)}) {
    if (hasPassed(options.deadline))
      break;
    std::optional<TestCase> reduced = parseTestCase(
        finding.reduced, checkContext.context, checkContext.semantics);
    normalized = finding.verdict;
    // A crash that resists reduction is one whose frames depend on the heap.
    if (!reduced ||
        (countOps(*reduced->module) > kReducedOps &&
         normalized.kind != FailureKind::Crash) ||
        !transform(checkContext, *reduced, normalized))
      continue;
    double earlier = finding.reductionSeconds;
    finding = reduceAndExplain(checkContext, *reduced, normalized, options);
    finding.reductionSeconds += earlier;
  }
  return finding;
}

/// Adds how often `finding` repeats, and what a native run shows. One that has
/// no repair and does not always repeat gets a heap-dependent root cause.
static void measureReproducibility(CheckContext &checkContext, Finding &finding,
                                   const CheckCommand &check) {
  if (!measureRepeatRate(check, finding, checkContext.timeout) &&
      std::holds_alternative<UnrepairedFailure>(finding.cause->detail))
    finding.setCause(getHeapDependentCause(finding.verdict, finding.trigger));
  if (isWrongCode(finding.verdict.kind))
    if (std::optional<TestCase> reduced = parseTestCase(
            finding.reduced, checkContext.context, checkContext.semantics))
      finding.native = NativeOracle(checkContext)
                           .checkNatively(*reduced, finding.verdict)
                           .str();
}

inline namespace {

/// An `Attribution` as it leaves a sandbox.
struct AttributionText {
  std::optional<Finding> finding;
  std::string residual;

  static void visitFields(auto &self, auto &visit) {
    visit("finding", self.finding);
    visit("residual", self.residual);
  }
};

} // namespace

Finding triageFailure(CheckContext &checkContext, const TestCase &program,
                      const Verdict &failure, const CauseMatcher &causes,
                      const CheckCommand &check, bool skipsAttribution,
                      TriageOptions options) {
  std::optional<TestCase> residual;
  Verdict residualFailure;
  if (!skipsAttribution) {
    auto attribute = [&] {
      Attribution result =
          causes.attributeFailure(checkContext, program, failure);
      // The failing pass may only run the code of a known cause.
      TestCase normalizedProgram = program.clone();
      Verdict normalized = failure;
      if (!result.finding && !result.residual &&
          failure.kind != FailureKind::Hang &&
          normalizeFailure(checkContext, normalizedProgram, normalized))
        result = causes.attributeFailure(checkContext, normalizedProgram,
                                         normalized);
      return AttributionText{
          result.finding ? std::optional(*result.finding) : std::nullopt,
          result.residual ? printTestCase(*result.residual) : ""};
    };
    AttributionText attribution =
        runIsolated(getResourceLimits(checkContext, countOps(*program.module)),
                    attribute)
            .value.value_or(AttributionText());
    if (!attribution.residual.empty())
      residual = parseTestCase(attribution.residual, checkContext.context,
                               checkContext.semantics);
    if (residual)
      residualFailure = confirmFailure(checkContext, *residual);
    if (attribution.finding && !residualFailure.isNewFinding())
      return std::move(*attribution.finding);
    // Another bug is behind the known one. Copies are forced only once.
    if (attribution.finding)
      return triageFailure(checkContext, *residual, residualFailure, causes,
                           check, mayBeMissedConflict(residualFailure),
                           options);
    // Without a residual, the copies may have failed for an unrelated reason.
    // Invalid IR and crashes keep their specific symptom anyway.
    if (mayBeMissedConflict(failure) ? residualFailure.isNewFinding()
                                     : isWrongCode(failure.kind))
      options.excludedCauses = &causes;
  }
  Finding finding =
      residualFailure.isNewFinding()
          ? identifyFinding(checkContext, *residual, residualFailure, options)
          : identifyFinding(checkContext, program, failure, options);
  // If no repair is found for the reduced program either, the exclusion has
  // only kept what defeats the repairs.
  if (options.excludedCauses &&
      std::holds_alternative<UnrepairedFailure>(finding.cause->detail))
    if (std::optional<TestCase> reduced = parseTestCase(
            finding.reduced, checkContext.context, checkContext.semantics)) {
      options.excludedCauses = nullptr;
      Finding simplest =
          identifyFinding(checkContext, *reduced, finding.verdict, options);
      if (const Finding *duplicate = causes.findDuplicate(simplest))
        return *duplicate;
    }
  if (!check.empty() && !causes.findDuplicate(finding))
    measureReproducibility(checkContext, finding, check);
  const Finding *duplicate = causes.findDuplicate(finding);
  return duplicate ? *duplicate : finding;
}

} // namespace bufsmith
