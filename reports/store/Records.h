// The records that a campaign directory stores as JSON.

#ifndef BUFSMITH_REPORTS_STORE_RECORDS_H
#define BUFSMITH_REPORTS_STORE_RECORDS_H

#include "reports/store/TestedConfiguration.h"
#include "triage/Finding.h"

#include <map>

namespace bufsmith {

/// One point of the report's plots. All values are cumulative.
struct TimelineSample {
  double seconds = 0;
  int64_t checks = 0;
  int64_t findings = 0;
  int64_t features = 0;
  int64_t blocks = 0;
  double cpuSeconds = 0;

  static void visitFields(auto &self, auto &visit) {
    visit("seconds", self.seconds);
    visit("checks", self.checks);
    visit("findings", self.findings);
    visit("features", self.features);
    visit("blocks", self.blocks);
    visit("cpu_seconds", self.cpuSeconds);
  }
};

/// Counts or times, by name.
using NamedCounts = std::map<std::string, double>;

using VerdictCounts = std::array<int64_t, kNumVerdictKinds>;

struct Summary {
  /// Distinguishes this campaign's own counts from those of merged campaigns.
  std::string id;
  /// The value of `--shard`; empty if the campaign is not sharded.
  std::string shard;
  /// Whether the campaign has run with `--baseline-opt`.
  bool hasBaseline = false;
  /// The configurations of the campaign's runs, oldest first.
  std::vector<TestedConfiguration> tested;
  uint64_t seed = 0;
  /// The index of the first test case of `seed` that has not been checked.
  uint64_t nextCase = 0;
  int64_t programs = 0;
  int64_t checks = 0;
  int64_t ops = 0;
  double seconds = 0;
  double cpuSeconds = 0;
  double passCpuSeconds = 0;
  double triageCpuSeconds = 0;
  /// The remaining CPU time, by activity.
  NamedCounts otherCpuSeconds;
  VerdictCounts verdicts{};
  /// The number of inconclusive checks for each cause, by an example of its
  /// message.
  NamedCounts inconclusive;
  /// The cost and yield of each generator and mutator, by name.
  std::map<std::string, NamedCounts> sources;
  /// Checks by their relation to the baseline: the output `differed`, and among
  /// those it was `worse` or `better`; or the failure is `shared` by both
  /// builds.
  NamedCounts baseline;
  /// The hit count of each issue given with `--known`.
  NamedCounts known;
  /// The counts that each merged campaign contributed, by its ID.
  std::map<std::string, NamedCounts> merged;
  /// The number of failures that await reduction.
  int64_t pending = 0;
  /// The number of distinct in-place decisions seen, each with its context.
  int64_t features = 0;
  /// Basic blocks of the bufferization code; both are 0 for an external tool.
  int64_t blocksHit = 0;
  int64_t blocksTotal = 0;
  std::vector<TimelineSample> timeline;
};

/// The failures that have the same bucket key.
struct Bucket {
  /// The verdict of the hit that was last queued for reduction.
  Verdict sample;
  int64_t hits = 0;
  /// Hits that no finding has been credited with yet.
  int64_t uncredited = 0;
  /// The number of hits that have been triaged.
  int64_t samples = 0;
  /// The ID of the finding that the last triaged hit produced.
  std::string finding;
  double firstSeenSeconds = 0;
  /// Whether `sample` has reproduced in a fresh fork while its triage has not
  /// ended.
  bool isConfirmed = false;
  /// Whether an unclassified hit could not be written to `pending/`.
  bool hasDroppedHit = false;
  /// Whether `finding` accounted for the hits before any of them was reduced.
  bool isExplained = false;

  static void visitFields(auto &self, auto &visit) {
    visit("sample", self.sample);
    visit("hits", self.hits);
    visit("uncredited", self.uncredited);
    visit("samples", self.samples);
    visit("finding", self.finding);
    visit("first_seen_seconds", self.firstSeenSeconds);
    visit.visitOptional("confirmed", self.isConfirmed);
    visit.visitOptional("dropped", self.hasDroppedHit);
    visit.visitOptional("explained", self.isExplained);
  }
};

using Buckets = std::map<std::string, Bucket>;

/// Returns a random, unique campaign ID.
std::string generateCampaignId();

llvm::json::Value toJSON(const Summary &summary);
bool fromJSON(const llvm::json::Value &value, Summary &summary,
              llvm::json::Path path);

} // namespace bufsmith

#endif // BUFSMITH_REPORTS_STORE_RECORDS_H
