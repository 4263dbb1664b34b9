// Measures the coverage of each check, and which part of it is new.

#ifndef BUFSMITH_FUZZ_FEEDBACK_COVERAGEFEEDBACK_H
#define BUFSMITH_FUZZ_FEEDBACK_COVERAGEFEEDBACK_H

#include "fuzz/feedback/BlockCoverage.h"
#include "fuzz/feedback/Features.h"
#include "oracles/Check.h"

namespace bufsmith {

struct CheckCoverage {
  Hashes features;
  bool hasNewFeature = false;
  std::vector<uint32_t> newBlocks;
};

/// The campaign's cumulative coverage, which is shared with forks.
class CoverageFeedback {
public:
  CoverageFeedback(CheckContext &checkContext, CoverageRecord earlier);
  CoverageFeedback(const CoverageFeedback &) = delete;
  CoverageFeedback &operator=(const CoverageFeedback &) = delete;

  /// Discards the coverage that this process has reached outside a check.
  void discardPendingCoverage();
  /// Records the features of `program`, given the `output` of its bufferizer.
  void observeOutput(const TestCase &program, mlir::ModuleOp output);
  /// Returns the coverage of `program`, which has just been checked.
  CheckCoverage collectCoverage(const TestCase &program);

  /// Returns the engine's counters for `input`, given its `coverage`. An engine
  /// expects the same counters each time, so a block belongs to the input that
  /// first reached it.
  std::vector<uint16_t> getEngineCounters(llvm::StringRef input,
                                          const CheckCoverage &coverage);

  int64_t getFeatureCount() const { return shared->numFeatures; }
  BlockCount getBlockCount() const;
  CoverageRecord makeRecord() const;

private:
  struct Shared {
    std::atomic<int64_t> numFeatures = 0;
    std::array<std::atomic<bool>, kNumFeatures> features{};
    /// For each block counter, the hash of the input that first set it.
    std::array<uint32_t, 1 << 15> owners{};
  };

  bool markFeature(uint32_t feature);

  CoverageRecord earlier;
  std::shared_ptr<Shared> shared = makeShared<Shared>();
  std::optional<BlockCoverage> blocks;
  /// The features of each test case, by its module.
  std::map<mlir::Operation *, Hashes> features;
};

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_FEEDBACK_COVERAGEFEEDBACK_H
