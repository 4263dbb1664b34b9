#include "fuzz/feedback/BlockCoverage.h"

#include "fuzz/feedback/Counters.h"
#include "support/Backtrace.h"
#include "support/Sandbox.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace bufsmith {

static BlockCoverage *activeCoverage = nullptr;

static std::string getFunctionKey(const CodeFunction &function) {
  return join_items(" ", function.library, function.file, function.name);
}

/// Adds every function of each instrumented plugin, not only its bufferization
/// code.
void BlockCoverage::addInstrumentedLibraries() {
  std::vector<void *> innerAddresses;
  for (const uint8_t *address : make_first_range(getInstrumentedFunctions())) {
    auto *innerAddress = const_cast<uint8_t *>(address) + 1;
    std::optional<LoadedObject> object = findLoadedObject(innerAddress);
    if (!object || object->path.empty())
      continue;
    std::string library = sys::path::stem(object->path).str();
    std::ranges::replace(library, ' ', '_');
    functions.push_back({library, "-", "", {address, size_t{0}}});
    innerAddresses.push_back(innerAddress);
  }
  for (auto [function, name] :
       zip(MutableArrayRef(functions).take_back(innerAddresses.size()),
           symbolizeFrames(innerAddresses)))
    function.name = name;
}

BlockCoverage::BlockCoverage(const CoverageRecord &earlier)
    : functions(findBufferizationCode()) {
  addInstrumentedLibraries();
  std::vector<const uint8_t *> addresses;
  std::vector<uint32_t> reachedBlocks;
  for (auto [function, starts] : zip(functions, findBlocks(functions))) {
    auto counters = getInstrumentedFunctions().find(function.code.data());
    bool hasCounters = counters != getInstrumentedFunctions().end();
    size_t count = hasCounters ? counters->second.size() : starts.size();
    auto earlierEntry = earlier.functions.find(getFunctionKey(function));
    bool isUnchanged = earlierEntry != earlier.functions.end() &&
                       earlierEntry->second.size() == count;
    firstBlocks.push_back(numBlocks);
    for (size_t index = 0; index < count; ++index, ++numBlocks) {
      if (isUnchanged && earlierEntry->second[index] == kReached) {
        reachedBlocks.push_back(numBlocks);
      } else if (hasCounters) {
        counterBlocks.emplace_back(numBlocks, &counters->second[index]);
      } else {
        breakpointBlocks.push_back(numBlocks);
        addresses.push_back(starts[index]);
      }
    }
  }
  firstBlocks.push_back(numBlocks);
  hits = static_cast<std::atomic<bool> *>(mapShared(numBlocks + 1));
  for (uint32_t block : reachedBlocks)
    hits[block] = true;
  newBlocks.reserve(numBlocks);

  activeCoverage = this;
  breakpoints = Breakpoints::install(std::move(addresses), [](size_t index) {
    activeCoverage->markBlock(activeCoverage->breakpointBlocks[index]);
  });
  if (!breakpoints) {
    functions.clear();
    counterBlocks.clear();
  }
}

BlockCoverage::~BlockCoverage() {
  breakpoints.reset();
  unmapShared(hits, numBlocks + 1);
}

void BlockCoverage::markBlock(uint32_t block) {
  if (!hits[block].exchange(true))
    newBlocks.push_back(block);
}

std::vector<uint32_t> BlockCoverage::takeNewBlocks() {
  std::erase_if(counterBlocks, [&](const auto &entry) {
    if (*entry.second)
      markBlock(entry.first);
    return hits[entry.first].load(std::memory_order_relaxed);
  });
  std::vector<uint32_t> result = newBlocks;
  newBlocks.clear();
  return result;
}

void BlockCoverage::writeRecord(CoverageRecord &record) const {
  if (functions.empty())
    return;
  record.functions.clear();
  for (auto [index, function] : enumerate(functions)) {
    std::string &blocks = record.functions[getFunctionKey(function)];
    for (uint32_t block : seq(firstBlocks[index], firstBlocks[index + 1]))
      blocks += hits[block] ? kReached : kUnreached;
  }
}

size_t BlockCoverage::getHitCount() const {
  return std::count(hits, hits + numBlocks, true);
}

} // namespace bufsmith
