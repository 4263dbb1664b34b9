// The pool of programs to mutate: the user's seeds, and those that added
// coverage or that the baseline compiles differently, which are files in the
// campaign directory.

#ifndef BUFSMITH_FUZZ_SOURCES_SEEDPOOL_H
#define BUFSMITH_FUZZ_SOURCES_SEEDPOOL_H

#include "support/Random.h"

#include "llvm/Support/Error.h"

#include "support/JSONFields.h"

#include <deque>

namespace bufsmith {

class SeedPool {
public:
  enum Reason : uint8_t { Seed, Blocks, Features, Differences };

  struct Id {
    Reason reason = Seed;
    /// The index of a user's seed, or the hash of a stored program.
    uint64_t number = 0;

    static void visitFields(auto &self, auto &visit) {
      visit("reason", self.reason);
      visit("number", self.number);
    }
  };

  /// Loads the programs that are stored in `directory`. `seeds` are the user's.
  SeedPool(std::string directory, std::vector<std::string> seeds);
  SeedPool(const SeedPool &) = delete;
  SeedPool &operator=(const SeedPool &) = delete;
  ~SeedPool();

  /// Stores the program `text`. If the pool is full for `reason`, evicts its
  /// oldest program.
  llvm::Error storeSeed(Reason reason, llvm::StringRef text);
  /// Returns a random seed, or `std::nullopt` if the pool is empty. Prefers the
  /// newest, since coverage that is reached late is rare.
  std::optional<Id> pickSeed(Random &random) const;
  /// Returns the text of the seed `id`, or an empty string if its file is
  /// missing.
  std::string readSeed(Id id) const;

  size_t getUserSeedCount() const { return seeds.size(); }

private:
  std::string getPath(Id id) const;
  void addEntry(Id id);

  std::string directory;
  std::vector<std::string> seeds;
  /// The `Id::number` of each seed, by reason, oldest first.
  std::array<std::deque<uint64_t>, 4> numbers;
  /// The files of evicted seeds are removed after a delay, because a running
  /// worker may have picked them.
  std::deque<Id> evicted;
};

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_SOURCES_SEEDPOOL_H
