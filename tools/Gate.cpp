#include "tools/Gate.h"

#include "llvm/Support/FormatVariadic.h"

#include <utility>

using namespace llvm;

namespace bufsmith {

constexpr size_t kShownCauseCount = 3;

static bool isMostlyInconclusive(const VerdictCounts &verdicts) {
  int64_t conclusiveCount = verdicts[std::to_underlying(VerdictKind::Ok)] +
                            verdicts[std::to_underlying(VerdictKind::Finding)];
  return 2 * conclusiveCount < sum_of(verdicts);
}

bool reportMostlyInconclusive(const Summary &campaign,
                              const VerdictCounts &earlierVerdicts) {
  VerdictCounts runVerdicts = campaign.verdicts;
  for (auto [count, earlier] : zip(runVerdicts, earlierVerdicts))
    count -= earlier;
  if (!isMostlyInconclusive(campaign.verdicts) &&
      !isMostlyInconclusive(runVerdicts))
    return false;
  auto causes =
      to_vector_of<std::pair<StringRef, double>>(campaign.inconclusive);
  stable_sort(causes, [](const auto &lhs, const auto &rhs) {
    return lhs.second > rhs.second;
  });
  outs() << "Most checks were inconclusive. The commonest causes:\n";
  for (auto [example, count] : ArrayRef(causes).take_front(kShownCauseCount))
    outs() << formatv("{0,8:f0}  {1}\n", count, example);
  return true;
}

ExitStatus decideGate(const CampaignDirectory &campaign, const GateState &state,
                      bool hasTooFewChecks) {
  for (const std::string &key :
       ArrayRef(state.confirmedKeys).take_front(kShownCauseCount)) {
    const Verdict &failure = campaign.buckets.at(key).sample;
    outs() << formatv("{0}: confirmed, but not reduced yet: {1} in {2}: {3}\n",
                      campaign.getPendingPath(key), getName(failure.kind),
                      failure.pass, failure.message);
  }
  if (size_t count = state.newFindingCount + state.confirmedKeys.size()) {
    outs() << formatv("Gate failed: {0} new failure{1}\n", count,
                      count == 1 ? "" : "s");
    return kFinding;
  }
  if (state.unclassifiedCount > 0) {
    outs() << formatv(
        "Gate inconclusive: failures are still unclassified: {0}; "
        "resume the campaign, with --runs 0 to do only that\n",
        state.unclassifiedCount);
    return kInconclusive;
  }
  if (hasTooFewChecks) {
    outs() << "Gate inconclusive: too few checks were conclusive\n";
    return kInconclusive;
  }
  outs() << "Gate passed\n";
  return kDone;
}

} // namespace bufsmith
