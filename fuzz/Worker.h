// The campaign's inner loop, which generates and checks test cases in a
// sandbox.

#ifndef BUFSMITH_FUZZ_WORKER_H
#define BUFSMITH_FUZZ_WORKER_H

#include "fuzz/OpStatistics.h"
#include "fuzz/engines/EngineConnection.h"
#include "fuzz/feedback/CoverageFeedback.h"
#include "fuzz/feedback/KnownFailureFilter.h"
#include "fuzz/sources/TestCaseSource.h"
#include "triage/CauseMatcher.h"

namespace bufsmith {

/// The test cases of a seed whose number is `index` modulo `count`.
struct Shard {
  uint64_t index = 0;
  uint64_t count = 1;
};

/// Counters in shared memory, which survive a worker's crash.
struct SharedCounters {
  /// The index of the next test case within the shard.
  std::atomic<uint64_t> nextCase = 0;
  uint64_t endCase = UINT64_MAX;
  Shard shard;
  std::atomic<uint64_t> nextSeed = 0;
  std::atomic<bool> stop = false;
  KnownFailureFilter knownFailureFilter;

  // The campaign moves these into its summary.
  std::atomic<int64_t> ops = 0;
  std::array<std::atomic<int64_t>, kNumVerdictKinds> verdicts{};
  struct SourceCounters {
    std::atomic<double> checks, discarded, cpuSeconds, newBlocks, newFeatures,
        differences;
  };
  std::array<SourceCounters, kMaxSources> sources{};
  /// Comparisons with the baseline that are no regression.
  std::atomic<double> differenceCount, improvementCount, sharedFailureCount;
  /// CPU seconds. `checkSeconds` includes the passes.
  std::atomic<double> generationSeconds, checkSeconds, feedbackSeconds;
  /// Real seconds in checks that were thorough for a new trait, and in all
  /// others.
  std::atomic<double> novelCheckSeconds, otherCheckSeconds;

  /// Unlike `differenceCount`, this is never reset.
  std::atomic<uint64_t> totalDifferenceCount = 0;

  bool hasWork() const { return !stop && nextCase < endCase; }
};

/// A worker's current test case, which the campaign reads if the worker
/// crashes.
struct WorkerSlot {
  TestCaseOrigin origin;
  Seconds startTime{0};
  size_t numTraits = 0;
  std::array<uint32_t, 2048> traits{};
};

/// A test case that failed, a new seed, or an improvement on the baseline.
struct WorkerReport {
  TestCaseOrigin origin;
  Verdict verdict;
  /// Empty if `origin` is enough to regenerate it.
  std::string text;
  SeedPool::Reason reason = SeedPool::Seed;
  /// The finding or known issue that accounts for the failure, if any.
  std::string causeId;

  static void visitFields(auto &self, auto &visit) {
    visit("origin", self.origin);
    visit("verdict", self.verdict);
    visit("text", self.text);
    visit("reason", self.reason);
    visit("cause", self.causeId);
  }
};

/// A fork's copy of the campaign's state.
struct WorkerContext {
  CheckContext &checkContext;
  TestCaseSource &testCaseSource;
  const SeedPool &seedPool;
  CoverageFeedback &feedback;
  const CauseMatcher &causes;
  SharedCounters &counters;
  OpStatistics *statistics;
  bool usesFeedback;
};

/// Takes test cases from `engine`, if there is one.
void runWorker(const WorkerContext &workerContext, WorkerSlot &slot,
               EngineConnection *engine, SendMessage<WorkerReport> sendReport);

/// A context never frees a type or attribute, and reports are delivered only
/// when a worker exits, so its lifetime is short.
constexpr std::chrono::milliseconds kWorkerLifetime{700};

/// Gathering the canonicalizer's patterns costs more than using them, so this
/// does it once for all forks.
void warmUpCanonicalizer(CheckContext &checkContext);

/// The limits for a worker. They are low because each timeout costs the whole
/// limit; triage confirms a hang with a higher one.
ResourceLimits getWorkerLimits(const CheckContext &checkContext, uint64_t size);

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_WORKER_H
