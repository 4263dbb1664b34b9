// Divides a campaign's time among its generators and mutators, according to
// their yield.

#ifndef BUFSMITH_FUZZ_SOURCES_SOURCESCHEDULER_H
#define BUFSMITH_FUZZ_SOURCES_SOURCESCHEDULER_H

#include "fuzz/sources/TestCaseGenerator.h"
#include "reports/store/Records.h"

namespace bufsmith {

/// A source of test cases: a generator configuration or a mutation.
struct SourceDescriptor {
  std::string name;
  /// The initial weight, before there are statistics.
  double weight = 1;
  GeneratorBias bias;
  /// For a mutation, its index in `Mutator::getMutationNames`.
  std::optional<size_t> mutator;
};

/// The indices of the first sources of `getSourceTable`: the unbiased
/// generator, the user's seeds, and an engine.
enum FixedSource : uint8_t { kGenerated, kSeeded, kFromEngine };
constexpr size_t kMaxSources = 40;

llvm::ArrayRef<SourceDescriptor> getSourceTable();

class SourceScheduler {
public:
  /// The scheduler reads its counts from `summary`, which the campaign keeps up
  /// to date. Seeds with a schedule are only mutated, because a generated
  /// program would lack the ops that the schedule matches.
  SourceScheduler(const Summary &summary, bool hasSeeds, bool hasSchedule)
      : summary(summary), hasSeeds(hasSeeds),
        onlyMutates(hasSeeds && hasSchedule) {}

  /// Recomputes the weights from the counts that were added since the last
  /// call.
  void updateWeights();
  size_t drawSource(Random &random) const;

private:
  struct SourceStatistics {
    double seconds = 0;
    double reward = 0;
  };

  const Summary &summary;
  const bool hasSeeds;
  const bool onlyMutates;
  /// For each source, the totals at the last update, and exponentially decaying
  /// sums.
  std::array<SourceStatistics, kMaxSources> totals{}, recent{};
  std::vector<double> cumulativeWeights;
};

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_SOURCES_SOURCESCHEDULER_H
