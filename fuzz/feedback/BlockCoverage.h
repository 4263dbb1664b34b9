// Tracks which basic blocks of the linked bufferization code a campaign has
// reached.

#ifndef BUFSMITH_FUZZ_FEEDBACK_BLOCKCOVERAGE_H
#define BUFSMITH_FUZZ_FEEDBACK_BLOCKCOVERAGE_H

#include "fuzz/feedback/Breakpoints.h"
#include "fuzz/feedback/Code.h"
#include "reports/store/CoverageRecord.h"

#include <atomic>

namespace bufsmith {

/// The hits are shared with forks. A process may have only one instance at a
/// time.
class BlockCoverage {
public:
  /// The blocks that `earlier` has reached in an unchanged function are not
  /// new.
  explicit BlockCoverage(const CoverageRecord &earlier);
  BlockCoverage(const BlockCoverage &) = delete;
  BlockCoverage &operator=(const BlockCoverage &) = delete;
  ~BlockCoverage();

  /// Returns the blocks that this process was the first to reach since the last
  /// call.
  std::vector<uint32_t> takeNewBlocks();

  /// Returns the number of blocks, or 0 if breakpoints could not be installed.
  size_t size() const { return breakpoints ? numBlocks : 0; }
  size_t getHitCount() const;
  /// Replaces the functions of `record` with the current coverage.
  void writeRecord(CoverageRecord &record) const;

private:
  void addInstrumentedLibraries();
  void markBlock(uint32_t block);

  std::vector<CodeFunction> functions;
  /// The index of each function's first block, followed by the number of
  /// blocks.
  std::vector<uint32_t> firstBlocks;
  size_t numBlocks = 0;
  std::atomic<bool> *hits = nullptr;
  /// Has capacity for all blocks, because a signal handler appends to it.
  std::vector<uint32_t> newBlocks;

  /// The blocks not yet reached: instrumented blocks with their counters, and
  /// the other blocks in the order of their breakpoints.
  std::vector<std::pair<uint32_t, const uint8_t *>> counterBlocks;
  std::vector<uint32_t> breakpointBlocks;
  std::unique_ptr<Breakpoints> breakpoints;
};

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_FEEDBACK_BLOCKCOVERAGE_H
