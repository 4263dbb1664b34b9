#include "fuzz/sources/SourceScheduler.h"

#include "fuzz/sources/Mutator.h"

using namespace llvm;

namespace bufsmith {

ArrayRef<SourceDescriptor> getSourceTable() {
  static const std::vector<SourceDescriptor> table = [] {
    std::vector<SourceDescriptor> sources{
        {"generate", 8},
        {"seed", 0},
        {"engine", 0},
        {"generate/bufferize", 1, {PipelineFocus::Bufferize}},
        {"generate/optimize", 2, {PipelineFocus::Optimize}},
        {"generate/deallocate", 1, {PipelineFocus::Deallocate}},
        {"generate/copies",
         2,
         {.focus = PipelineFocus::Copies, .sizePercent = 60}},
        {"generate/small", 6, {.sizePercent = 35}},
        {"generate/high-rank", 1, {.hasHighRanks = true}},
        {"generate/large", 0.5, {.sizePercent = 250}}};
    using enum Family;
    for (auto [name, family] : {std::pair{"slices", Slices},
                                {"reshapes", Reshapes},
                                {"linalg", Linalg},
                                {"branches", Branches},
                                {"loops", Loops},
                                {"parallel", Parallel},
                                {"blocks", Blocks},
                                {"calls", Calls},
                                {"vectors", Vectors},
                                {"border", Border},
                                {"globals", Globals},
                                {"buffers", Buffers}})
      sources.push_back(
          {std::string("generate/") + name, 0.4, {.preferredFamily = family}});
    for (auto [index, name] : enumerate(Mutator::getMutationNames()))
      // Mutants find less per CPU-second than new programs. The generator makes
      // dimensions dynamic so often that `resize` adds nothing to it.
      sources.push_back({.name = "mutate/" + name.str(),
                         .weight = name == "resize" ? 0.0 : 0.5,
                         .mutator = index});
    return sources;
  }();
  return table;
}

/// Returns the weighted sum of `counts`. New findings are the goal; the other
/// events are more frequent, and predict them.
static double computeReward(const NamedCounts &counts) {
  static const NamedCounts rewardWeights{{"findings", 5},
                                         {"new_failures", 0.3},
                                         {"new_blocks", 1},
                                         {"differences", 0.02},
                                         {"new_features", 0.01}};
  double reward = 0;
  for (const auto &[name, count] : counts)
    if (auto entry = rewardWeights.find(name); entry != rewardWeights.end())
      reward += entry->second * count;
  return reward;
}

void SourceScheduler::updateWeights() {
  // The yield at the start of a campaign does not predict its later hours, so
  // old statistics decay.
  double decaySeconds = std::max(5.0, summary.cpuSeconds / 4);
  ArrayRef<SourceDescriptor> sources = getSourceTable();
  std::vector<SourceStatistics> deltas;
  double elapsed = 0;
  for (auto [source, total] : zip(sources, totals)) {
    auto found = summary.sources.find(source.name);
    NamedCounts counts =
        found == summary.sources.end() ? NamedCounts() : found->second;
    SourceStatistics current{counts["cpu_seconds"], computeReward(counts)};
    deltas.push_back(
        {current.seconds - total.seconds, current.reward - total.reward});
    elapsed += deltas.back().seconds;
    total = current;
  }
  SourceStatistics overall{1e-3, 1e-3};
  for (auto [statistics, delta] : zip(recent, deltas)) {
    double decay = std::exp(-elapsed / decaySeconds);
    overall.seconds += statistics.seconds =
        (statistics.seconds * decay) + delta.seconds;
    overall.reward += statistics.reward =
        (statistics.reward * decay) + delta.reward;
  }

  // A source counts as average until its expected reward reaches this prior.
  constexpr double kPrior = 3;
  // Only mutation uses the user's seeds, and it is the quickest way to more of
  // the programs that the baseline compiles differently, while those are rare.
  auto differed = summary.baseline.find("differed");
  bool prefersMutation =
      hasSeeds || (differed != summary.baseline.end() && differed->second > 0 &&
                   4 * differed->second < static_cast<double>(summary.checks));
  double sum = 0;
  cumulativeWeights.clear();
  for (auto [source, statistics] : zip(sources, recent)) {
    double expected = statistics.seconds * overall.reward / overall.seconds;
    double relativeYield = (statistics.reward + kPrior) / (expected + kPrior);
    double minWeight = prefersMutation && source.mutator ? 3 : 0;
    double weight = onlyMutates && !source.mutator ? 0 : source.weight;
    cumulativeWeights.push_back(
        sum +=
        std::max(minWeight, weight * std::clamp(relativeYield * relativeYield,
                                                0.1, 10.0)));
  }
}

size_t SourceScheduler::drawSource(Random &random) const {
  constexpr size_t kSteps = 1 << 20;
  double drawn = cumulativeWeights.back() *
                 static_cast<double>(random.below(kSteps)) / kSteps;
  return upper_bound(cumulativeWeights, drawn) - cumulativeWeights.begin();
}

} // namespace bufsmith
