// The record of one root cause: its verdict, and its program as found and
// reduced.

#ifndef BUFSMITH_TRIAGE_FINDING_H
#define BUFSMITH_TRIAGE_FINDING_H

#include "triage/causes/Trigger.h"

#include <set>

namespace bufsmith {

/// The version of the stored formats.
constexpr int64_t kFormatVersion = 2;

/// One root cause.
struct Finding {
  /// Of the reduced program, explained; its notes point into `reduced`.
  Verdict verdict;
  /// `setCause` sets these three. A finding that was stored in format 1 keeps
  /// its ID and title, and has no root cause until a campaign replays it.
  std::optional<RootCause> cause;
  std::string id;
  std::string title;
  Trigger trigger;
  std::string pipeline;
  int64_t hits = 1;
  /// The share of fresh processes in which it repeats.
  double repeatRate = 1;
  double firstSeenSeconds = 0;
  /// For wrong code, what a native run showed.
  std::string native;
  int64_t originalOps = 0;
  int64_t reducedOps = 0;
  double reductionSeconds = 0;
  /// The programs, each with its pipeline and inputs.
  std::string original;
  std::string reduced;
  /// The programs of the findings that were merged into this one.
  std::set<std::string> duplicates;

  bool isFlaky() const { return repeatRate < 1; }
  /// The ID is the kind of failure and a digest of `rootCause`, so it is safe
  /// as a file name.
  void setCause(RootCause rootCause);
};

/// Returns the part of the finding ID `id` that names its root cause. The other
/// part is the kind of failure, which may vary with the program.
inline llvm::StringRef getIdDigest(llvm::StringRef id) {
  return id.rsplit('-').second;
}

/// Worst kind first, then most hits.
void sortBySeverity(std::vector<Finding> &findings);

/// A short name for `text`, the same on every machine.
std::string computeDigest(llvm::StringRef text);

/// Without the programs, which are files of their own.
llvm::json::Value toJSON(const Finding &finding);
bool fromJSON(const llvm::json::Value &value, Finding &finding,
              llvm::json::Path path);

} // namespace bufsmith

#endif // BUFSMITH_TRIAGE_FINDING_H
