// The coverage of a campaign, as stored in its directory.

#ifndef BUFSMITH_REPORTS_STORE_COVERAGERECORD_H
#define BUFSMITH_REPORTS_STORE_COVERAGERECORD_H

#include "llvm/Support/JSON.h"

#include <map>
#include <set>

namespace bufsmith {

constexpr char kReached = '1';
constexpr char kUnreached = '0';

struct CoverageRecord {
  /// `kReached` or `kUnreached` for each basic block, by `LIBRARY FILE
  /// FUNCTION`.
  std::map<std::string, std::string> functions;
  /// The sorted IDs of the features that were seen.
  std::vector<int64_t> features;

  /// Merges `other` into this record. If a function's block count differs
  /// between two builds, the entry with more blocks is kept.
  void add(const CoverageRecord &other);
};

struct BlockCount {
  int64_t hit = 0;
  int64_t total = 0;

  void add(llvm::StringRef blocks) {
    hit += static_cast<int64_t>(blocks.count(kReached));
    total += std::ssize(blocks);
  }
};

BlockCount countBlocks(const CoverageRecord &record);

llvm::json::Value toJSON(const CoverageRecord &record);
bool fromJSON(const llvm::json::Value &value, CoverageRecord &record,
              llvm::json::Path path);

} // namespace bufsmith

#endif // BUFSMITH_REPORTS_STORE_COVERAGERECORD_H
