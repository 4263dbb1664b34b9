#include "fuzz/sources/TestCaseSource.h"

using namespace llvm;

namespace bufsmith {

/// Enough mutants to amortize the cost of loading their parent.
constexpr int kMutantsPerParent = 12;

TestCaseOrigin TestCaseSource::chooseOrigin(uint64_t number) {
  Random sourceRandom(generator.options.seed + 1, number);
  TestCaseOrigin origin{number, scheduler.drawSource(sourceRandom)};
  if (!getSourceTable()[origin.source].mutator)
    return origin;
  if (mutantsLeft-- <= 0) {
    Random random(generator.options.seed + 2, number);
    spliceSource = std::exchange(parent, seedPool.pickSeed(random));
    mutantsLeft = parent ? kMutantsPerParent : 0;
  }
  if (!parent)
    return {number};
  origin.parent = *parent;
  origin.spliceSource = spliceSource.value_or(*parent);
  return origin;
}

std::optional<TestCase>
TestCaseSource::makeTestCase(const TestCaseOrigin &origin) {
  const SourceDescriptor &source = getSourceTable()[origin.source];
  auto getSeedText = [&](SeedPool::Id id) -> StringRef {
    auto [entry, isNew] = texts.try_emplace({id.reason, id.number});
    return isNew ? entry->second = seedPool.readSeed(id) : entry->second;
  };
  if (origin.source == kSeeded)
    return mutator.parseSeed(seedPool.readSeed(origin.parent));
  if (source.mutator)
    return mutator.applyMutation(getSeedText(origin.parent),
                                 getSeedText(origin.spliceSource),
                                 *source.mutator, origin.number);
  return generator.generateTestCase(origin.number, source.bias);
}

} // namespace bufsmith
