#include "fuzz/TriageBudget.h"

namespace bufsmith {

/// Shares of the run's CPU time. The second is a part of the first.
constexpr double kTriageShare = 0.22;
constexpr double kSampleShare = 0.03;
/// For the excess of each symptom.
constexpr double kExcessShare = 0.05;

void TriageBudget::addJob(const Verdict &failure, bool isSample, Seconds time) {
  commonTime += std::min(time, jobLimit);
  if (isSample)
    sampleTime += time;
  if (time > jobLimit)
    excessTime[{failure.kind, failure.pass, failure.symptom}] +=
        time - jobLimit;
}

bool TriageBudget::allowsJob(Seconds runTime) const {
  return commonTime < kTriageShare * runTime;
}

bool TriageBudget::allowsSample(Seconds runTime, Seconds expectedCost) const {
  return sampleTime + expectedCost < kSampleShare * runTime;
}

bool TriageBudget::isPostponed(const Verdict &failure, Seconds runTime) const {
  auto excess = excessTime.find({failure.kind, failure.pass, failure.symptom});
  return excess != excessTime.end() && excess->second > kExcessShare * runTime;
}

} // namespace bufsmith
