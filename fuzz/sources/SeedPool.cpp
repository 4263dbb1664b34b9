#include "fuzz/sources/SeedPool.h"

#include "reports/store/Merge.h"
#include "support/Files.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace bufsmith {

constexpr std::array<StringRef, 4> kPrefixes{"", "blocks-", "features-",
                                             "differences-"};
constexpr size_t kMaxEvicted = 512;

SeedPool::SeedPool(std::string path, std::vector<std::string> texts)
    : directory(std::move(path)), seeds(std::move(texts)) {
  append_range(numbers[Seed], seq<uint64_t>(seeds.size()));
  std::multimap<sys::TimePoint<>, Id> byAge;
  for (StringRef name : expectedToOptional(listDirectory(directory))
                            .value_or(std::vector<std::string>()))
    for (Reason reason : {Blocks, Features, Differences}) {
      Id id{reason};
      sys::fs::file_status status;
      if (name.consume_front(kPrefixes[reason]) &&
          !name.consumeInteger(16, id.number) &&
          !sys::fs::status(getPath(id), status))
        byAge.emplace(status.getLastModificationTime(), id);
    }
  for (Id id : make_second_range(byAge))
    addEntry(id);
}

SeedPool::~SeedPool() {
  for (Id id : evicted)
    std::ignore = sys::fs::remove(getPath(id));
}

std::string SeedPool::getPath(Id id) const {
  return formatv("{0}/{1}{2:x-16}.mlir", directory, kPrefixes[id.reason],
                 id.number);
}

void SeedPool::addEntry(Id id) {
  std::deque<uint64_t> &entries = numbers[id.reason];
  entries.push_back(id.number);
  if (entries.size() > kMaxSeedsPerReason) {
    evicted.push_back({id.reason, entries.front()});
    entries.pop_front();
  }
  if (evicted.size() > kMaxEvicted) {
    std::ignore = sys::fs::remove(getPath(evicted.front()));
    evicted.pop_front();
  }
}

Error SeedPool::storeSeed(Reason reason, StringRef text) {
  Id id{reason, xxh3_64bits(text)};
  if (sys::fs::exists(getPath(id)))
    return Error::success();
  addEntry(id);
  return writeFile(getPath(id), text);
}

std::optional<SeedPool::Id> SeedPool::pickSeed(Random &random) const {
  SmallVector<Reason> reasons;
  for (auto [reason, weight] :
       {std::pair{Seed, 2}, {Blocks, 2}, {Features, 1}, {Differences, 8}})
    if (!numbers[reason].empty())
      reasons.append(weight, reason);
  if (reasons.empty())
    return std::nullopt;
  Reason reason = random.pick(reasons);
  const std::deque<uint64_t> &entries = numbers[reason];
  size_t age = random.below(entries.size());
  if (reason != Seed)
    age = random.below(age + 1);
  return Id{reason, entries[entries.size() - 1 - age]};
}

std::string SeedPool::readSeed(Id id) const {
  if (id.reason == Seed)
    return seeds[id.number];
  return expectedToOptional(readFile(getPath(id))).value_or("");
}

} // namespace bufsmith
