// Failures that the user knows of. They are recognised by replaying them on
// today's target, since a rebuild may change any stored root cause. A replay
// counts only if it fails as recorded.

#ifndef BUFSMITH_TRIAGE_KNOWNISSUES_H
#define BUFSMITH_TRIAGE_KNOWNISSUES_H

#include "oracles/Check.h"
#include "triage/Finding.h"
#include "triage/RecordedFailure.h"

namespace bufsmith {

struct KnownTestCase {
  /// The file or finding that it came from.
  std::string name;
  /// As `printTestCase` writes it.
  std::string text;
  /// If empty, the record is what the linked MLIR does with the program.
  std::vector<RecordedFailure> failures;
  /// A finding's program needs no further reduction.
  bool isReduced = false;
  /// Its symptom depends on the heap, so it may pass or hang by chance.
  bool isFlaky = false;
};

KnownTestCase makeKnownTestCase(const Finding &finding);

/// A finding, without its programs, for one form of a known case.
struct KnownIssue {
  std::string name;
  Finding finding;
};

/// Warns of each case that now fails in another way. Fails if a case cannot be
/// read, or if `stops` says so before all are replayed.
llvm::Expected<std::vector<KnownIssue>>
replayKnownIssues(CheckContext &checkContext,
                  llvm::ArrayRef<KnownTestCase> cases, size_t jobs,
                  llvm::function_ref<bool()> stops);

/// Gives those of `findings` that have no root cause the one that they have on
/// the target. Their IDs stay.
llvm::Error replayFindingsWithoutCause(CheckContext &checkContext,
                                       llvm::MutableArrayRef<Finding> findings,
                                       size_t jobs);

} // namespace bufsmith

#endif // BUFSMITH_TRIAGE_KNOWNISSUES_H
