// Sorts a campaign's failures into buckets, and picks those worth reducing.

#ifndef BUFSMITH_FUZZ_BUCKETTABLE_H
#define BUFSMITH_FUZZ_BUCKETTABLE_H

#include "reports/store/CampaignDirectory.h"
#include "triage/CauseMatcher.h"
#include "triage/KnownIssues.h"

#include <set>

namespace bufsmith {

/// What decides `fuzz --fail-on-new`, apart from the counts of verdicts.
struct GateState {
  size_t newFindingCount = 0;
  /// The keys of the failures that have repeated, but are not reduced yet.
  std::vector<std::string> confirmedKeys;
  /// Failures that have not been checked again, or that were dropped.
  size_t unclassifiedCount = 0;
};

/// One bug is hit thousands of times. A hit that a finding accounts for is only
/// counted, but ever rarer samples of those are reduced all the same, so that a
/// wrong match is caught.
class BucketTable {
public:
  BucketTable(CampaignDirectory &directory, std::vector<KnownIssue> known);

  /// The root causes of the known issues and the stored findings.
  const CauseMatcher &getCauses() const { return causes; }

  /// Counts a hit, which came from `source`. `causeId` names the finding that
  /// accounts for it, if any. `printProgram` is called if it is to be reduced.
  llvm::Error addHit(const Verdict &verdict, llvm::StringRef causeId,
                     const std::string &source,
                     llvm::function_ref<std::string()> printProgram);

  enum Scope : uint8_t {
    /// Those that no finding accounts for, which decide the gate.
    Unexplained,
    All,
  };
  /// The most urgent pending key that is not being triaged, which then is. It
  /// skips the failures for which `isPostponed` holds.
  std::optional<std::string> takePendingKey(
      Scope scope,
      llvm::function_ref<bool(const Verdict &)> isPostponed = nullptr);
  /// Ends the triage of `key`, with no finding if the failure did not repeat.
  llvm::Error finishTriage(const std::string &key,
                           std::optional<Finding> finding);
  /// Leaves `key` pending.
  void requeueKey(const std::string &key) { taken.erase(key); }

  /// Records that the pending failure of `key` has repeated as `verdict`.
  void markConfirmed(const std::string &key, Verdict verdict);

  /// What the whole directory holds that neither a known issue nor the baseline
  /// accounts for.
  GateState getGateState() const;

  /// The pending failures that no finding accounts for.
  size_t getPendingCount() const;

private:
  /// The stored finding or known issue with this id.
  const Finding *findFinding(llvm::StringRef id) const;
  void indexCauses();
  void attributeHits(Bucket &bucket);
  llvm::Error dropPending(const std::string &key);

  CampaignDirectory &directory;
  /// By id.
  std::map<std::string, KnownIssue, std::less<>> known;
  CauseMatcher causes;
  /// Where the pending hit of each key came from, in this run.
  std::map<std::string, std::string> sources;
  std::set<std::string> pending;
  std::set<std::string> taken;
  size_t takenCount = 0;
};

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_BUCKETTABLE_H
