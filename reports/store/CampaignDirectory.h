// Reads and writes a campaign's directory: plain files, each written
// atomically.

#ifndef BUFSMITH_REPORTS_STORE_CAMPAIGNDIRECTORY_H
#define BUFSMITH_REPORTS_STORE_CAMPAIGNDIRECTORY_H

#include "reports/store/CoverageRecord.h"
#include "reports/store/Records.h"

namespace bufsmith {

/// Reads the finding in `directory`, a subdirectory of `findings/`.
llvm::Expected<Finding> readFinding(const std::string &directory);

class CampaignDirectory {
public:
  using CorruptionHandler = llvm::function_ref<void(llvm::Error)>;
  /// Reads the existing campaign at `path`, which may be running. With
  /// `onCorruption`, an unreadable finding is reported to it and skipped;
  /// without, it is an error.
  static llvm::Expected<CampaignDirectory>
  open(llvm::StringRef path, CorruptionHandler onCorruption = {});
  /// Opens the campaign at `path` for writing, or creates one if the directory
  /// is new or empty. The directory stays locked until this process ends.
  static llvm::Expected<CampaignDirectory> acquire(llvm::StringRef path);

  /// Records that `configuration` is being tested. Fails if the campaign has
  /// tested another target or baseline, on which its failures depend.
  llvm::Error recordConfiguration(TestedConfiguration configuration);

  /// Stores `finding`, unless `findFinding` finds its ID. Returns the stored
  /// finding.
  llvm::Expected<Finding *> addFinding(Finding finding);
  /// Returns the finding whose ID has the digest of `id`, or null.
  Finding *findFinding(llvm::StringRef id);
  /// Overwrites `stored`, one of `findings`, with `finding`.
  llvm::Error replaceFinding(Finding &stored, Finding finding);

  /// Writes the summary, the buckets and the hit counts that have changed.
  llvm::Error save();

  /// Returns the stored coverage, or an empty record if none has been written.
  llvm::Expected<CoverageRecord> readCoverage() const;
  llvm::Error writeCoverage(const CoverageRecord &record) const;

  /// Returns the directory of the seed pool: the programs that added coverage.
  std::string getSeedPoolPath() const { return path + "/corpus"; }
  /// Returns the directory of the examples on which the target is better than
  /// the baseline.
  std::string getImprovementsPath() const { return path + "/improvements"; }
  /// Returns the path of the failure that awaits reduction for `bucketKey`.
  std::string getPendingPath(llvm::StringRef bucketKey) const;
  /// Returns the directory of the finding `id`, which the user may have
  /// renamed.
  std::string getFindingPath(llvm::StringRef id) const;

  std::string path;
  Summary summary;
  Buckets buckets;
  std::vector<Finding> findings;

private:
  llvm::Error load(CorruptionHandler onCorruption = {});
  /// Removes the temporary files of a killed process, and gives each orphaned
  /// pending failure a bucket.
  llvm::Error recoverAfterKill();

  /// Rewrites the `finding.json` of `finding`, which is already stored.
  llvm::Error updateFinding(const Finding &finding);

  /// The hit count on disk of each finding, by its ID.
  std::map<std::string, int64_t> savedHits;
  /// The name in `findings/` of each finding that has been read, by its ID.
  llvm::StringMap<std::string> directoryNames;
};

} // namespace bufsmith

#endif // BUFSMITH_REPORTS_STORE_CAMPAIGNDIRECTORY_H
