// Divides the time of one run between triage and fuzzing.

#ifndef BUFSMITH_FUZZ_TRIAGEBUDGET_H
#define BUFSMITH_FUZZ_TRIAGEBUDGET_H

#include "oracles/Verdict.h"
#include "support/Sandbox.h"

#include <map>

namespace bufsmith {

/// A job counts against the common share of triage only up to `jobLimit`. The
/// rest postpones only failures with the same kind, pass and symptom, so a slow
/// job never keeps the others waiting.
class TriageBudget {
public:
  explicit TriageBudget(Seconds jobLimit) : jobLimit(jobLimit) {}

  /// Counts `time` for the triage of `failure`. `isSample` says that a finding
  /// seems to explain the failure, or that the baseline has it too.
  void addJob(const Verdict &failure, bool isSample, Seconds time);

  /// These three take the CPU time of the whole run so far.
  bool allowsJob(Seconds runTime) const;
  bool allowsSample(Seconds runTime, Seconds expectedCost) const;
  bool isPostponed(const Verdict &failure, Seconds runTime) const;

private:
  using Symptom = std::tuple<FailureKind, std::string, std::string>;

  Seconds jobLimit;
  Seconds commonTime{0};
  Seconds sampleTime{0};
  std::map<Symptom, Seconds> excessTime;
};

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_TRIAGEBUDGET_H
