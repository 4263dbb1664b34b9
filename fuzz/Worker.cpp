#include "fuzz/Worker.h"

#include "oracles/BaselineOracle.h"

#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace bufsmith {

namespace {

/// One test case in this many is checked thoroughly, as are most with a new
/// trait.
constexpr uint64_t kThoroughInterval = 64;
/// The minimum number of checks between two seeds that are kept for a feature
/// or for a difference. Either can be frequent, and printing a seed costs as
/// much as checking it.
constexpr int kFeatureSeedInterval = 48;
constexpr int kDifferenceSeedInterval = 16;
constexpr int kMaxAttempts = 8;

struct WorkItem {
  TestCaseOrigin origin;
  TestCase program;
  Hashes traits;
};

class Worker : WorkerContext {
public:
  Worker(const WorkerContext &workerContext, WorkerSlot &slot,
         SendMessage<WorkerReport> sendReport)
      : WorkerContext(workerContext), slot(slot), sendReport(sendReport) {}

  void runGeneratedTestCases() {
    while (shouldContinue()) {
      uint64_t index = counters.nextCase++;
      if (index >= counters.endCase)
        return;
      WorkItem item =
          makeWorkItem((index * counters.shard.count) + counters.shard.index);
      checkAndReport(item.origin, item.program, item.traits);
    }
  }

  void runForEngine(EngineConnection &engine) {
    auto checkInput = [&](const TestCase &program, StringRef input) {
      TestCaseOrigin origin{counters.nextCase++, kFromEngine};
      beginTestCase(origin);
      countTestCase(origin, program);
      std::optional<CheckCoverage> coverage =
          checkAndReport(origin, program, {});
      return coverage ? feedback.getEngineCounters(input, *coverage)
                      : EngineConnection::Counters();
    };
    engine.serveRequests(testCaseSource.mutator, checkInput,
                         [&] { return shouldContinue(); });
  }

private:
  bool shouldContinue() const {
    return counters.hasWork() && std::chrono::steady_clock::now() < end;
  }

  /// Charges the time since the last call to a phase and a source.
  Seconds chargeCpuTime(std::atomic<double> &phase,
                        const TestCaseOrigin &origin) {
    Seconds now = getThreadCpuTime();
    Seconds spent = now - std::exchange(slot.startTime, now);
    phase += spent.count();
    counters.sources[origin.source].cpuSeconds += spent.count();
    return spent;
  }

  void beginTestCase(const TestCaseOrigin &origin) {
    slot.origin = origin;
    slot.numTraits = 0;
    Sandbox::markItem(origin.number);
  }

  void countTestCase(const TestCaseOrigin &origin, const TestCase &program) {
    counters.ops += countOps(*program.module);
    counters.sources[origin.source].checks += 1;
    if (statistics)
      statistics->addGenerated(program);
    chargeCpuTime(counters.generationSeconds, origin);
  }

  TestCaseOrigin chooseOrigin(uint64_t number, int attempt) {
    number += attempt * kRetryStep;
    if (!usesFeedback || attempt + 1 == kMaxAttempts)
      return {number};
    if (counters.nextSeed < seedPool.getUserSeedCount())
      if (uint64_t seed = counters.nextSeed++;
          seed < seedPool.getUserSeedCount())
        return {number, kSeeded, {SeedPool::Seed, seed}};
    return testCaseSource.chooseOrigin(number);
  }

  WorkItem makeWorkItem(uint64_t number) {
    for (int attempt = 0;; ++attempt) {
      TestCaseOrigin origin = chooseOrigin(number, attempt);
      beginTestCase(origin);
      std::optional<TestCase> program = testCaseSource.makeTestCase(origin);
      Hashes traits = program && usesFeedback ? findTraits(*program) : Hashes();
      Random random(origin.number);
      if (program &&
          (attempt + 1 == kMaxAttempts || origin.source == kSeeded ||
           counters.knownFailureFilter.shouldAccept(traits, random))) {
        countTestCase(origin, *program);
        return {origin, std::move(*program), std::move(traits)};
      }
      counters.sources[origin.source].discarded += 1;
      chargeCpuTime(counters.generationSeconds, origin);
    }
  }

  Verdict computeVerdict(const TestCaseOrigin &origin, const TestCase &program,
                         ArrayRef<uint32_t> traits) {
    // At first nearly every test case has a new trait, and a thorough check may
    // start several processes, so those checks get a bounded share of the time.
    bool isNovel =
        counters.novelCheckSeconds <= 0.5 + (counters.otherCheckSeconds / 4) &&
        counters.knownFailureFilter.isNovel(traits);
    bool isThorough =
        isNovel ||
        origin.number / counters.shard.count % kThoroughInterval == 0;
    auto startTime = std::chrono::steady_clock::now();
    feedback.discardPendingCoverage();
    Verdict verdict = checkTestCase(
        checkContext, program,
        isThorough ? CheckMode::Thorough : CheckMode::Quick,
        [&](ModuleOp output) { feedback.observeOutput(program, output); });
    (isNovel ? counters.novelCheckSeconds : counters.otherCheckSeconds) +=
        Seconds(std::chrono::steady_clock::now() - startTime).count();
    // An invalid program is a bug in the generator, whatever the compiler did.
    if (FirstErrorHandler error(&checkContext.context);
        (statistics || verdict.verdictKind != VerdictKind::Ok) &&
        failed(verify(*program.module)))
      return {.verdictKind = VerdictKind::InvalidInput,
              .message = error.message};
    if (statistics)
      statistics->addChecked(checkContext, program, verdict);
    return verdict;
  }

  /// How often each build must repeat its output for a difference to count.
  /// Frequent differences are not due to chance, and would be costly to repeat.
  int getRepeatCount() const {
    constexpr uint64_t kMaxRepeatCount = 24;
    constexpr uint64_t kMinDifferenceCount = 8;
    uint64_t count = counters.totalDifferenceCount;
    return static_cast<int>(
        count < kMinDifferenceCount
            ? kMaxRepeatCount
            : std::min(kMaxRepeatCount, counters.nextCase / (8 * count)));
  }

  /// Counts the comparison with the baseline in `verdict`, and reports
  /// `program` as a seed or as an improvement if its outputs differ. A
  /// regression is counted once triage has confirmed it.
  void reportBaselineRelation(const TestCaseOrigin &origin,
                              const TestCase &program, const Verdict &verdict) {
    counters.sharedFailureCount += verdict.inBaseline;
    ++checksSinceDifferenceSeed;
    BaselineRelation relation = verdict.baselineRelation;
    if (relation == BaselineRelation::None ||
        relation == BaselineRelation::Same)
      return;
    bool isSeed = usesFeedback && !verdict.isFinding() &&
                  checksSinceDifferenceSeed >= kDifferenceSeedInterval;
    if (int repeatCount = std::max<int>(getRepeatCount(), isSeed ? 2 : 0);
        repeatCount > 0 &&
        !confirmDifference(checkContext, program, repeatCount))
      return;
    counters.differenceCount += 1;
    ++counters.totalDifferenceCount;
    counters.sources[origin.source].differences += 1;
    if (relation != BaselineRelation::Different) {
      counters.improvementCount += 1;
      if (reportedImprovements.insert(relation).second)
        sendReport(
            {origin, {.baselineRelation = relation}, printTestCase(program)});
    }
    if (isSeed) {
      checksSinceDifferenceSeed = 0;
      sendReport({origin, {}, printTestCase(program), SeedPool::Differences});
    }
  }

  /// Reports the failed or inconclusive `program`, and what is left of the
  /// failure after the known repairs. Returns whether its cause is known.
  bool reportFailure(const TestCaseOrigin &origin, const TestCase &program,
                     Verdict verdict, bool sendsText) {
    Attribution attribution;
    if (verdict.isFinding()) {
      chargeCpuTime(counters.feedbackSeconds, origin);
      attribution = causes.attributeFailure(checkContext, program, verdict);
      chargeCpuTime(counters.checkSeconds, origin);
    }
    verdict.notes.clear();
    sendReport({.origin = origin,
                .verdict = std::move(verdict),
                .text = sendsText ? printTestCase(program) : "",
                .causeId = attribution.finding ? attribution.finding->id : ""});
    // Triage applies the repairs itself to a failure without a known cause.
    if (attribution.finding && attribution.residual)
      return reportFailure(origin, *attribution.residual,
                           std::move(attribution.residualFailure),
                           /*sendsText=*/true);
    return attribution.finding != nullptr;
  }

  /// Returns the coverage of `program`, or nothing if it fails, since most of
  /// its mutants would fail in the same way.
  std::optional<CheckCoverage> checkAndReport(const TestCaseOrigin &origin,
                                              const TestCase &program,
                                              ArrayRef<uint32_t> traits) {
    slot.origin = origin;
    slot.numTraits = std::min(traits.size(), slot.traits.size());
    llvm::copy(traits.take_front(slot.numTraits), slot.traits.begin());
    Verdict verdict = computeVerdict(origin, program, traits);
    ++counters.verdicts[llvm::to_underlying(verdict.verdictKind)];
    Seconds cost = chargeCpuTime(counters.checkSeconds, origin);

    CheckCoverage coverage = feedback.collectCoverage(program);
    counters.sources[origin.source].newBlocks += !coverage.newBlocks.empty();
    counters.sources[origin.source].newFeatures += coverage.hasNewFeature;
    bool isRefused = verdict.verdictKind == VerdictKind::Refused;
    bool isCorrect = verdict.verdictKind == VerdictKind::Ok || isRefused;
    ++checksSinceFeatureSeed;
    reportBaselineRelation(origin, program, verdict);
    bool isKnown = verdict.inBaseline;
    if (verdict.verdictKind != VerdictKind::Ok && !verdict.inBaseline)
      isKnown = reportFailure(origin, program, std::move(verdict),
                              origin.source == kFromEngine && !isRefused);
    counters.knownFailureFilter.recordCheck(traits, cost, isRefused || isKnown);
    if (isCorrect && usesFeedback && !coverage.newBlocks.empty()) {
      sendReport({origin, {}, printTestCase(program), SeedPool::Blocks});
    } else if (isCorrect && usesFeedback && coverage.hasNewFeature &&
               !isRefused && checksSinceFeatureSeed >= kFeatureSeedInterval) {
      checksSinceFeatureSeed = 0;
      sendReport({origin, {}, printTestCase(program), SeedPool::Features});
    }
    chargeCpuTime(counters.feedbackSeconds, origin);
    return isCorrect ? std::optional(std::move(coverage)) : std::nullopt;
  }

  WorkerSlot &slot;
  SendMessage<WorkerReport> sendReport;
  const std::chrono::steady_clock::time_point end =
      std::chrono::steady_clock::now() + kWorkerLifetime;
  int checksSinceFeatureSeed = kFeatureSeedInterval / 2;
  int checksSinceDifferenceSeed = kDifferenceSeedInterval;
  std::set<BaselineRelation> reportedImprovements;
};

} // namespace

void runWorker(const WorkerContext &workerContext, WorkerSlot &slot,
               EngineConnection *engine, SendMessage<WorkerReport> sendReport) {
  slot.startTime = getThreadCpuTime();
  Worker worker(workerContext, slot, sendReport);
  engine ? worker.runForEngine(*engine) : worker.runGeneratedTestCases();
}

void warmUpCanonicalizer(CheckContext &checkContext) {
  if (!checkContext.reference)
    checkContext.target.compile(
        ModuleOp::create(UnknownLoc::get(&checkContext.context)),
        PassCall{"canonicalize"});
}

ResourceLimits getWorkerLimits(const CheckContext &checkContext,
                               uint64_t size) {
  ResourceLimits limits =
      getResourceLimits(checkContext, static_cast<int>(size));
  limits.time = std::max(limits.time / 8, std::min(limits.time, Seconds(0.1)));
  return limits;
}

} // namespace bufsmith
