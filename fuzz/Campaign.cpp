#include "fuzz/Campaign.h"

#include "fuzz/Improvements.h"
#include "fuzz/InconclusiveCauses.h"
#include "fuzz/PendingTriage.h"
#include "fuzz/StatisticsWriter.h"
#include "fuzz/TriageBudget.h"
#include "ir/TestCaseReader.h"
#include "support/Files.h"
#include "support/ProcessPool.h"

#include <csignal>

using namespace llvm;

namespace bufsmith {

namespace {

using Clock = std::chrono::steady_clock;

/// For a worker to finish its case when the campaign stops.
constexpr Seconds kGraceTime{1.5};
/// A new worker costs about this much.
constexpr Seconds kRestartCost{0.01};
/// An engine that ends sooner than this would only do so again.
constexpr Seconds kMinEngineLifetime{5};
constexpr size_t kMaxInconclusivePrograms = 20;

volatile std::sig_atomic_t interrupted = 0;

/// The state of the job that runs on one core.
struct JobSlot {
  /// The bucket that it triages; none for a worker or an idle slot.
  std::optional<std::string> key;
  bool isSampling = false;
  Clock::time_point start;
  /// Its triage has been killed for taking too long.
  bool isOverdue = false;
  std::shared_ptr<WorkerSlot> workerSlot = makeShared<WorkerSlot>();
  std::unique_ptr<EngineProcess> engine;
};

class Campaign {
public:
  Campaign(CheckContext &checkContext, TestCaseGenerator &generator,
           CampaignDirectory &directory, const CampaignOptions &options,
           CoverageRecord coverage)
      : checkContext(checkContext), generator(generator), directory(directory),
        summary(directory.summary), options(options),
        feedback(checkContext, std::move(coverage)),
        seedPool(directory.getSeedPoolPath(), options.seeds),
        scheduler(summary, !options.seeds.empty(), generator.hasSchedule()),
        testCaseSource(checkContext, generator, seedPool, scheduler),
        statisticsWriter(directory, *counters, feedback), slots(options.jobs),
        processes(options.jobs) {
    counters->nextCase = summary.nextCase;
    counters->shard = options.shard;
    if (options.runs)
      counters->endCase =
          SaturatingAdd(counters->nextCase.load(), *options.runs);
  }

  Expected<GateState> run() {
    warmUpCanonicalizer(checkContext);
    Expected<std::vector<KnownIssue>> known = replayKnownIssues(
        checkContext, options.known, options.jobs, [&] { return isOver(); });
    if (!known)
      return known.takeError();
    append_range(*known, options.knownIssues);
    if (Error error = replayFindingsWithoutCause(
            checkContext, directory.findings, options.jobs))
      return error;
    bucketTable.emplace(directory, std::move(*known));
    while (true) {
      if (!stopTime && isOver())
        requestStop();
      // Workers stop early, so that their last failures can be classified.
      if (options.isGate && options.time &&
          statisticsWriter.getElapsedTime() >=
              *options.time - getClassificationTime())
        counters->stop = true;
      scheduler.updateWeights();
      for (size_t index = 0; index < slots.size(); ++index)
        if (!stopTime && !processes.isBusy(index))
          if (Error error = startJob(index))
            return error;
      if (!processes.hasJobs())
        break;
      killLateJobs();
      if (Error error = processes.collectJob())
        return error;
      statisticsWriter.updateSummary();
      summary.pending = static_cast<int64_t>(bucketTable->getPendingCount());
      if (Error error = statisticsWriter.saveIfDue(/*isLast=*/false))
        return error;
      if (options.onProgress)
        options.onProgress();
    }
    for (JobSlot &slot : slots)
      if (slot.engine)
        statisticsWriter.addCpuTime(slot.engine->stop());
    statisticsWriter.updateSummary();
    summary.pending = static_cast<int64_t>(bucketTable->getPendingCount());
    if (Error error = statisticsWriter.saveIfDue(/*isLast=*/true))
      return error;
    return bucketTable->getGateState();
  }

private:
  bool isOver() const {
    return interrupted ||
           (options.time && statisticsWriter.getElapsedTime() >= *options.time);
  }

  void requestStop() {
    counters->stop = true;
    stopTime = Clock::now();
  }

  Seconds getClassificationTime() const {
    return std::min(*options.time / 4, Seconds(5) + (*options.time / 50));
  }

  Seconds getReductionTime() const {
    return options.triageTime.value_or(std::clamp(
        options.time.value_or(Seconds::max()) / 4, Seconds(10), Seconds(60)));
  }

  /// The real time after which a triage job is killed. Besides the reduction,
  /// it allows for confirming and explaining a hang.
  Seconds getTriageTimeout() const {
    int opCount = static_cast<int>(generator.options.size);
    return (2 * getReductionTime()) +
           std::max(Seconds(20),
                    50 * getResourceLimits(checkContext, opCount).time);
  }

  /// The pending failure that is due, if triage has not used up its share.
  std::optional<std::string> takeFailure() {
    if (options.onHit)
      return std::nullopt;
    if (counters->stop)
      return bucketTable->takePendingKey(BucketTable::Unexplained);
    if (!counters->hasWork())
      return bucketTable->takePendingKey(
          options.runs == 0 ? BucketTable::All : BucketTable::Unexplained);
    TriageBudget budget = triageBudget;
    for (const JobSlot &slot : slots)
      if (slot.key)
        budget.addJob(
            directory.buckets[*slot.key].sample, slot.isSampling,
            std::max<Seconds>(Clock::now() - slot.start, Seconds(0.25)));
    Seconds runTime(summary.cpuSeconds - earlierCpuSeconds);
    if (!budget.allowsJob(runTime))
      return std::nullopt;
    bool maySample = budget.allowsSample(runTime, Seconds(0.3));
    return bucketTable->takePendingKey(
        maySample ? BucketTable::All : BucketTable::Unexplained,
        [&](const Verdict &failure) {
          return budget.isPostponed(failure, runTime);
        });
  }

  Error keepEngineRunning(JobSlot &slot) {
    if (slot.engine) {
      std::string log = slot.engine->takeLog();
      if (!slot.engine->hasEnded() && !slot.engine->link->isDisconnected())
        return Error::success();
      if (!interrupted &&
          Clock::now() - slot.engine->startTime < kMinEngineLifetime &&
          ++engineFailures > slots.size())
        return createStringError("the engine stops at once:\n" + log);
      statisticsWriter.addCpuTime(slot.engine->stop());
    }
    size_t index = &slot - slots.data();
    Random random(summary.seed + index,
                  (counters->nextCase * options.shard.count) +
                      options.shard.index);
    return EngineProcess::start(options.engine, directory.path, index,
                                random.next(), options.seeds)
        .moveInto(slot.engine);
  }

  Error startJob(size_t slotIndex) {
    JobSlot &slot = slots[slotIndex];
    slot.key = takeFailure();
    slot.start = Clock::now();
    slot.isOverdue = false;
    if (slot.key) {
      const Bucket &bucket = directory.buckets[*slot.key];
      slot.isSampling = bucket.isExplained;
      processes.startJob<TriageResult>(
          slotIndex, ResourceLimits(),
          [&](SendMessage<TriageResult> send) {
            triagePending(checkContext, directory, bucketTable->getCauses(),
                          options.check, *slot.key,
                          slot.start + getReductionTime(), send);
          },
          std::bind_front(&Campaign::collectTriage, this, std::ref(slot)));
      return Error::success();
    }
    if (std::optional<Improvements::Example> example =
            improvements.takeExample()) {
      processes.startJob<std::string>(
          slotIndex, ResourceLimits(),
          [&](SendMessage<std::string> send) {
            reduceImprovement(checkContext, example->text,
                              slot.start + getReductionTime(), send);
          },
          [this,
           relation = example->relation](const StreamResult<std::string> &job) {
            statisticsWriter.addTriage(job.exit);
            return improvements.finishExample(relation, job.messages);
          });
      return Error::success();
    }
    if (!counters->hasWork())
      return Error::success();
    if (options.engine != Engine::Builtin)
      if (Error error = keepEngineRunning(slot))
        return error;
    processes.startJob<WorkerReport>(
        slotIndex, getWorkerLimits(checkContext, generator.options.size),
        [&](SendMessage<WorkerReport> send) {
          runWorker({checkContext, testCaseSource, seedPool, feedback,
                     bucketTable->getCauses(), *counters, options.statistics,
                     options.usesFeedback},
                    *slot.workerSlot,
                    slot.engine ? &*slot.engine->link : nullptr, send);
        },
        std::bind_front(&Campaign::collectWorker, this, std::ref(slot)));
    return Error::success();
  }

  void killLateJobs() {
    for (auto [index, slot] : enumerate(slots)) {
      slot.isOverdue = slot.key && hasPassed(slot.start + getTriageTimeout());
      if (processes.isBusy(index) &&
          (slot.isOverdue || (stopTime && hasPassed(*stopTime + kGraceTime))))
        processes.killJob(index);
    }
  }

  Error collectTriage(JobSlot &slot, StreamResult<TriageResult> job) {
    std::string key = *std::exchange(slot.key, std::nullopt);
    const ProcessResult &exit = job.exit;
    statisticsWriter.addTriage(exit);
    triageBudget.addJob(directory.buckets[key].sample, slot.isSampling,
                        slot.isOverdue ? Clock::now() - slot.start
                                       : exit.cpuTime);
    TriageResult result =
        job.messages.empty() ? TriageResult() : std::move(job.messages.back());
    bool isConfirmed = result.status == TriageResult::Confirmed;
    if (exit.cause == ProcessResult::Killed && !slot.isOverdue) {
      if (isConfirmed)
        bucketTable->markConfirmed(key, std::move(result.finding.verdict));
      bucketTable->requeueKey(key);
      return Error::success();
    }
    if (exit.cause != ProcessResult::Finished && !slot.isOverdue)
      if (Error error =
              storeInconclusiveProgram(diagnoseAbnormalExit(exit), [&] {
                return expectedToOptional(
                           readFile(directory.getPendingPath(key)))
                    .value_or("");
              }))
        return error;
    // It stays pending, and is not taken again in this run.
    if (result.status == TriageResult::NotRerun)
      return Error::success();
    return bucketTable->finishTriage(
        key,
        isConfirmed ? std::optional(std::move(result.finding)) : std::nullopt);
  }

  /// Regenerates the test case of `report` and returns the result of `function`
  /// for it. A fork keeps the memory and any crash out of this process.
  template <typename Function,
            typename T = std::invoke_result_t<Function, const TestCase &>>
  std::optional<T> runOnReportedTestCase(const WorkerReport &report,
                                         Function function) {
    auto [exit, result] = runIsolated(ResourceLimits(), [&] {
      std::optional<TestCase> program =
          report.origin.source == kFromEngine
              ? testCaseSource.mutator.parseSeed(report.text)
              : testCaseSource.makeTestCase(report.origin);
      return program ? std::optional(function(*program)) : std::nullopt;
    });
    statisticsWriter.addCpuTime(exit.cpuTime);
    return result.value_or(std::nullopt);
  }

  WorkerReport reportAbnormalExit(JobSlot &slot,
                                  const ProcessResult &abnormalExit) {
    const WorkerSlot &worker = *slot.workerSlot;
    WorkerReport report{worker.origin, diagnoseAbnormalExit(abnormalExit)};
    if (slot.engine)
      report.text = slot.engine->link->getPendingCheck().value_or("");
    // A crash outside a pass may come from memory that a pass has corrupted,
    // even on an earlier test case. A fresh fork shows whether it does.
    if (abnormalExit.pass.empty())
      if (std::optional<Verdict> verdict = runOnReportedTestCase(
              report,
              [&](const TestCase &program) {
                return confirmFailure(checkContext, program);
              });
          verdict &&
          (verdict->isFinding() || verdict->verdictKind == VerdictKind::Ok))
        report.verdict = std::move(*verdict);

    ++counters->verdicts[to_underlying(report.verdict.verdictKind)];
    Seconds cost =
        std::max(abnormalExit.cpuTime - worker.startTime, Seconds(0));
    counters->checkSeconds += cost.count();
    counters->sources[worker.origin.source].cpuSeconds += cost.count();
    counters->knownFailureFilter.recordCheck(
        ArrayRef(worker.traits).take_front(worker.numTraits),
        cost + kRestartCost,
        report.verdict.isFindingOf(FailureKind::Hang) ||
            bucketTable->getCauses().findBySymptom(report.verdict, nullptr));
    return report;
  }

  Error collectWorker(JobSlot &slot, StreamResult<WorkerReport> job) {
    auto &[exit, reports] = job;
    statisticsWriter.addWorker(exit);
    if (exit.cause != ProcessResult::Finished &&
        exit.cause != ProcessResult::Killed && exit.item)
      if (WorkerReport abnormalExit = reportAbnormalExit(slot, exit);
          abnormalExit.verdict.verdictKind != VerdictKind::Ok &&
          !abnormalExit.verdict.inBaseline)
        reports.push_back(std::move(abnormalExit));
    if (slot.engine)
      slot.engine->link->completePendingRequest();
    for (const WorkerReport &report : reports)
      if (Error error = processReport(report))
        return error;
    return Error::success();
  }

  Error processReport(const WorkerReport &report) {
    auto print = [&] {
      return report.text.empty()
                 ? runOnReportedTestCase(report, printTestCase).value_or("")
                 : report.text;
    };
    if (report.verdict.verdictKind == VerdictKind::Ok &&
        report.verdict.baselineRelation != BaselineRelation::None) {
      improvements.addExample({report.verdict.baselineRelation, report.text});
      return Error::success();
    }
    if (report.verdict.verdictKind == VerdictKind::Ok)
      return seedPool.storeSeed(report.reason, report.text);
    if (!report.verdict.isFinding()) {
      inconclusiveCauses.addVerdict(report.verdict);
      return report.origin.source == kSeeded ||
                     report.verdict.verdictKind == VerdictKind::Refused
                 ? Error::success()
                 : storeInconclusiveProgram(report.verdict, print);
    }
    if (!options.onHit)
      return bucketTable->addHit(report.verdict, report.causeId,
                                 getSourceTable()[report.origin.source].name,
                                 print);
    if (!counters->stop && report.causeId.empty() &&
        !options.onHit(report.verdict, print))
      requestStop();
    return Error::success();
  }

  /// Keeps a few of the programs that bufsmith could not check.
  Error storeInconclusiveProgram(const Verdict &verdict,
                                 function_ref<std::string()> print) {
    std::string name = computeDigest(StringRef(verdict.message).take_front(40));
    if (inconclusiveDigests.size() >= kMaxInconclusivePrograms ||
        !inconclusiveDigests.insert(name).second)
      return Error::success();
    std::string base = directory.path + "/inconclusive";
    if (Error error = createDirectory(base))
      return error;
    base += "/" + name;
    if (Error error = writeJSON(base + ".json", toJSON(verdict)))
      return error;
    return writeFile(base + ".mlir", print());
  }

  CheckContext &checkContext;
  TestCaseGenerator &generator;
  CampaignDirectory &directory;
  Summary &summary;
  const CampaignOptions &options;
  const double earlierCpuSeconds = summary.cpuSeconds;
  std::shared_ptr<SharedCounters> counters = makeShared<SharedCounters>();
  CoverageFeedback feedback;
  SeedPool seedPool;
  SourceScheduler scheduler;
  TestCaseSource testCaseSource;
  StatisticsWriter statisticsWriter;
  std::optional<BucketTable> bucketTable;
  std::vector<JobSlot> slots;
  ProcessPool processes;
  std::set<std::string> inconclusiveDigests;
  size_t engineFailures = 0;
  InconclusiveCauses inconclusiveCauses{summary.inconclusive};
  Improvements improvements{directory};
  TriageBudget triageBudget{Seconds(3)};
  /// When the campaign was told to end.
  std::optional<Clock::time_point> stopTime;
};

} // namespace

Expected<GateState> runCampaign(CheckContext &checkContext,
                                TestCaseGenerator &generator,
                                CampaignDirectory &directory,
                                const CampaignOptions &options) {
  // Writing a file installs LLVM's handlers, once, so ours come after that.
  if (Error error = directory.save())
    return error;
  for (int signal : {SIGINT, SIGTERM, SIGHUP})
    std::signal(signal, [](int) { interrupted = 1; });
  Expected<CoverageRecord> coverage = directory.readCoverage();
  if (!coverage)
    return coverage.takeError();
  return Campaign(checkContext, generator, directory, options,
                  std::move(*coverage))
      .run();
}

} // namespace bufsmith
