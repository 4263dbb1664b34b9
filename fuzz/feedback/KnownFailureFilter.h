// Filters out programs that are likely to end in a known failure or a refusal.
// It learns which traits correlate with wasted time, so it needs no model of
// the cause, and the ops of a known bug stay in use wherever they do not
// trigger it.

#ifndef BUFSMITH_FUZZ_FEEDBACK_KNOWNFAILUREFILTER_H
#define BUFSMITH_FUZZ_FEEDBACK_KNOWNFAILUREFILTER_H

#include "fuzz/feedback/Features.h"
#include "support/Random.h"
#include "support/Sandbox.h"

#include <atomic>

namespace bufsmith {

/// The filter is stored in memory that the workers share.
class KnownFailureFilter {
public:
  /// Returns whether to check a program with `traits`. Even at the highest risk
  /// some programs are accepted, since they may trigger another bug.
  bool shouldAccept(llvm::ArrayRef<uint32_t> traits, Random &random) const;
  /// Returns whether any of `traits` has not occurred in a check yet.
  bool isNovel(llvm::ArrayRef<uint32_t> traits) const;
  void recordCheck(llvm::ArrayRef<uint32_t> traits, Seconds cost,
                   bool isWasted);

private:
  /// Returns the share of the time of `trait` that was wasted, or 0 if it has
  /// too few wasted checks.
  float getRisk(uint32_t trait) const;
  float getMaxRisk(llvm::ArrayRef<uint32_t> traits) const;

  /// Concurrent updates by workers may be lost, which is harmless.
  struct Record {
    std::atomic<float> seconds;
    std::atomic<float> wastedSeconds;
    std::atomic<float> wastedChecks;
  };
  std::array<Record, 1 << 16> records{};
};

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_FEEDBACK_KNOWNFAILUREFILTER_H
