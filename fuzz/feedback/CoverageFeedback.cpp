#include "fuzz/feedback/CoverageFeedback.h"

#include "fuzz/engines/Protocol.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace bufsmith {

CoverageFeedback::CoverageFeedback(CheckContext &checkContext,
                                   CoverageRecord record)
    : earlier(std::move(record)) {
  for (int64_t feature : earlier.features)
    markFeature(static_cast<uint32_t>(feature) % kNumFeatures);
  if (!checkContext.reference)
    blocks.emplace(earlier);
}

void CoverageFeedback::observeOutput(const TestCase &program,
                                     mlir::ModuleOp output) {
  if (auto [entry, isNew] = features.try_emplace(*program.module); isNew)
    entry->second = findFeatures(*program.module, output);
}

bool CoverageFeedback::markFeature(uint32_t feature) {
  std::atomic<bool> &isSeen = shared->features[feature];
  if (isSeen.load(std::memory_order_relaxed) || isSeen.exchange(true))
    return false;
  ++shared->numFeatures;
  return true;
}

void CoverageFeedback::discardPendingCoverage() {
  features.clear();
  if (blocks)
    blocks->takeNewBlocks();
}

CheckCoverage CoverageFeedback::collectCoverage(const TestCase &program) {
  CheckCoverage coverage{std::move(features[*program.module])};
  for (uint32_t feature : coverage.features)
    coverage.hasNewFeature |= markFeature(feature);
  if (blocks)
    coverage.newBlocks = blocks->takeNewBlocks();
  return coverage;
}

std::vector<uint16_t>
CoverageFeedback::getEngineCounters(StringRef input,
                                    const CheckCoverage &coverage) {
  auto &owners = shared->owners;
  uint32_t owner = static_cast<uint32_t>(xxh3_64bits(input)) | 1;
  for (uint32_t block : coverage.newBlocks)
    if (uint32_t &slot = owners[block % owners.size()]; slot == 0)
      slot = owner;
  std::vector<uint16_t> counters;
  for (size_t counter = 0; counter < owners.size(); ++counter)
    if (owners[counter] == owner)
      counters.push_back(counter);
  for (uint32_t feature : coverage.features)
    counters.push_back(owners.size() +
                       (feature % (engine::kNumCounters - owners.size())));
  return counters;
}

BlockCount CoverageFeedback::getBlockCount() const {
  if (blocks && blocks->size() > 0)
    return {static_cast<int64_t>(blocks->getHitCount()),
            static_cast<int64_t>(blocks->size())};
  return countBlocks(earlier);
}

CoverageRecord CoverageFeedback::makeRecord() const {
  CoverageRecord record{earlier.functions};
  if (blocks)
    blocks->writeRecord(record);
  for (uint32_t feature : seq(kNumFeatures))
    if (shared->features[feature].load(std::memory_order_relaxed))
      record.features.push_back(feature);
  return record;
}

} // namespace bufsmith
