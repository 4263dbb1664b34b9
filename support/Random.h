// A seeded random number generator whose output is the same on every machine.

#ifndef BUFSMITH_SUPPORT_RANDOM_H
#define BUFSMITH_SUPPORT_RANDOM_H

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <utility>

namespace bufsmith {

/// SplitMix64. The standard distributions differ between libraries, and the
/// standard engines are slow to seed.
class Random {
public:
  /// Each `stream` of a seed is independent of the others.
  explicit Random(uint64_t seed, uint64_t stream = 0) : state(seed) {
    state = next() ^ stream;
    state = next();
  }

  uint64_t next() {
    uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }
  /// Returns a number in [0, bound). `bound` must be positive.
  size_t below(size_t bound) { return ((next() >> 32) * bound) >> 32; }
  /// Returns a number in [low, high].
  int64_t range(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(below(high - low + 1));
  }
  bool chance(int percent) { return range(0, 99) < percent; }

  template <typename Items>
  auto pick(const Items &items) {
    return *std::next(std::begin(items), below(std::size(items)));
  }
  template <typename T>
  T pick(std::initializer_list<T> items) {
    return items.begin()[below(items.size())];
  }
  template <typename Items>
  void shuffle(Items &items) {
    for (size_t count = std::size(items); count > 1; --count)
      std::swap(items[count - 1], items[below(count)]);
  }

private:
  uint64_t state;
};

} // namespace bufsmith

#endif // BUFSMITH_SUPPORT_RANDOM_H
