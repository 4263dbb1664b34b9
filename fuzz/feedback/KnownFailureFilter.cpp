#include "fuzz/feedback/KnownFailureFilter.h"

using namespace llvm;

namespace bufsmith {

/// A trait needs this many wasted checks to have a risk; fewer may be noise.
constexpr float kMinWastedChecks = 6;
/// A trait that wastes less than this share of its time is not filtered.
constexpr float kToleratedRisk = 0.5;
/// A trait with a higher risk than this explains a wasted check. The check is
/// then not counted for traits whose risk is lower by more than `kRiskMargin`.
constexpr float kHighRisk = 0.8;
constexpr float kRiskMargin = 0.05;
constexpr int kMinAcceptPercent = 4;
/// A record is halved when it exceeds this time, so that it adapts to new
/// findings.
constexpr float kDecaySeconds = 20;
constexpr auto kRelaxed = std::memory_order_relaxed;

float KnownFailureFilter::getRisk(uint32_t trait) const {
  const Record &record = records[trait % records.size()];
  if (record.wastedChecks.load(kRelaxed) < kMinWastedChecks)
    return 0;
  return record.wastedSeconds.load(kRelaxed) / record.seconds.load(kRelaxed);
}

float KnownFailureFilter::getMaxRisk(ArrayRef<uint32_t> traits) const {
  float maxRisk = 0;
  for (uint32_t trait : traits)
    maxRisk = std::max(maxRisk, getRisk(trait));
  return maxRisk;
}

bool KnownFailureFilter::shouldAccept(ArrayRef<uint32_t> traits,
                                      Random &random) const {
  float usefulShare =
      std::max(1 - getMaxRisk(traits), 0.0F) / (1 - kToleratedRisk);
  return random.chance(std::max(
      kMinAcceptPercent, static_cast<int>(100 * usefulShare * usefulShare)));
}

bool KnownFailureFilter::isNovel(ArrayRef<uint32_t> traits) const {
  return any_of(traits, [&](uint32_t trait) {
    return records[trait % records.size()].seconds.load(kRelaxed) == 0;
  });
}

void KnownFailureFilter::recordCheck(ArrayRef<uint32_t> traits, Seconds cost,
                                     bool isWasted) {
  // Clamp the cost, so that one hang does not dominate every trait of its
  // program.
  auto seconds = static_cast<float>(std::clamp(cost.count(), 0.001, 0.004));
  // Do not penalize traits that merely occur together with a high-risk trait.
  float maxRisk = isWasted ? getMaxRisk(traits) : 0;
  for (uint32_t trait : traits) {
    if (maxRisk > kHighRisk && getRisk(trait) < maxRisk - kRiskMargin)
      continue;
    Record &record = records[trait % records.size()];
    float decay = record.seconds.load(kRelaxed) > kDecaySeconds ? 0.5 : 1;
    auto addDecayed = [&](std::atomic<float> &sum, float amount) {
      sum.store((sum.load(kRelaxed) * decay) + amount, kRelaxed);
    };
    addDecayed(record.seconds, seconds);
    addDecayed(record.wastedSeconds, isWasted ? seconds : 0);
    addDecayed(record.wastedChecks, isWasted ? 1 : 0);
  }
}

} // namespace bufsmith
