// Gives each compilation another heap layout. A fork repeats its parent's
// addresses and a warm process reuses the same ones, so an output that depends
// on addresses would otherwise look deterministic.

#ifndef BUFSMITH_TARGETS_SERVER_RUNTIME_HEAPSHUFFLE_H
#define BUFSMITH_TARGETS_SERVER_RUNTIME_HEAPSHUFFLE_H

#include <array>
#include <chrono>
#include <cstdlib>
#include <random>

namespace bufsmith::server {

/// Replaces a set of blocks, of the sizes that ops and their tables have, by
/// others of random sizes.
inline void shuffleHeap() {
  constexpr size_t kMaxBlockSize = 384;
  static std::array<void *, 128> blocks;
  std::minstd_rand random(
      std::chrono::steady_clock::now().time_since_epoch().count());
  for (size_t count = 0; count < blocks.size(); ++count) {
    void *&block = blocks[random() % blocks.size()];
    void *replacement = std::malloc(1 + (random() % kMaxBlockSize));
    std::free(block);
    block = replacement;
  }
}

} // namespace bufsmith::server

#endif // BUFSMITH_TARGETS_SERVER_RUNTIME_HEAPSHUFFLE_H
