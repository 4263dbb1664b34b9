// How a known issue failed when it was recorded. It excuses no other failure.

#ifndef BUFSMITH_TRIAGE_RECORDEDFAILURE_H
#define BUFSMITH_TRIAGE_RECORDEDFAILURE_H

#include "oracles/Verdict.h"

namespace bufsmith {

struct RecordedFailure {
  FailureKind kind = FailureKind::WrongResult;
  /// Both are empty if only `kind` was recorded.
  std::string pass;
  std::string symptom;

  /// Whether `verdict` is this failure.
  bool matches(const Verdict &verdict) const;
  /// Returns a finding with these fields, unless only `kind` was recorded.
  std::optional<Verdict> toVerdict() const;
  bool operator==(const RecordedFailure &) const = default;
};

/// The record of `finding`. Its symptom fits on one line.
RecordedFailure recordFailure(const Verdict &finding);

/// Whether `verdict` is one of `failures`.
bool isRecorded(const Verdict &verdict,
                llvm::ArrayRef<RecordedFailure> failures);

} // namespace bufsmith

#endif // BUFSMITH_TRIAGE_RECORDEDFAILURE_H
