// Runs workers and triage on every core, and keeps the directory up to date.

#ifndef BUFSMITH_FUZZ_CAMPAIGN_H
#define BUFSMITH_FUZZ_CAMPAIGN_H

#include "fuzz/BucketTable.h"
#include "fuzz/Worker.h"
#include "fuzz/engines/EngineProcess.h"
#include "triage/Triage.h"

namespace bufsmith {

struct CampaignOptions {
  /// A deadline, which includes triage.
  std::optional<Seconds> time;
  /// When these are done, failures that no finding explains are still reduced.
  std::optional<uint64_t> runs;
  uint64_t jobs = 1;
  /// The real time after which the reduction of one failure ends with its best
  /// result. The default depends on `time`.
  std::optional<Seconds> triageTime;
  /// The end of `time` is kept for the failures that decide the gate.
  bool isGate = false;
  CheckCommand check;
  OpStatistics *statistics = nullptr;
  /// Called a few times a second.
  std::function<void()> onProgress;
  /// Gets each failing case that no known issue accounts for in place of
  /// triage, and returns false to stop.
  std::function<bool(const Verdict &,
                     llvm::function_ref<std::string()> printCase)>
      onHit;

  /// Without it, the cases are those of `TestCaseGenerator`, whatever happens.
  bool usesFeedback = true;
  Engine engine = Engine::Builtin;
  Shard shard;
  /// Cases to start from, as `printCase` writes them.
  std::vector<std::string> seeds;
  std::vector<KnownTestCase> known;
  /// Known issues that the caller has replayed.
  std::vector<KnownIssue> knownIssues;
};

/// Goes on from the case at which `directory` stopped, until the time or the
/// runs are used up, or a signal asks it to stop.
llvm::Expected<GateState> runCampaign(CheckContext &checkContext,
                                      TestCaseGenerator &generator,
                                      CampaignDirectory &directory,
                                      const CampaignOptions &options);

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_CAMPAIGN_H
