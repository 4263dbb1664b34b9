#include "fuzz/BucketTable.h"

#include "support/Files.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace bufsmith {

/// These bound the directory. Past them, a hit that a finding seems to explain
/// is only counted; past twice as many, any new hit is.
constexpr size_t kMaxBuckets = 4000;
constexpr size_t kMaxPending = 1000;

BucketTable::BucketTable(CampaignDirectory &directory,
                         std::vector<KnownIssue> issues)
    : directory(directory) {
  for (KnownIssue &issue : issues)
    known.try_emplace(issue.finding.id, issue);
  for (const auto &[key, bucket] : directory.buckets)
    if (sys::fs::exists(directory.getPendingPath(key)))
      pending.insert(key);
  indexCauses();
}

void BucketTable::indexCauses() {
  causes = {};
  for (const KnownIssue &issue : make_second_range(known))
    causes.addFinding(issue.finding);
  for (const Finding &finding : directory.findings)
    causes.addFinding(finding);
}

const Finding *BucketTable::findFinding(StringRef id) const {
  if (id.empty())
    return nullptr;
  auto issue = known.find(id);
  return issue == known.end() ? directory.findFinding(id)
                              : &issue->second.finding;
}

void BucketTable::attributeHits(Bucket &bucket) {
  if (const Finding *cause = findFinding(bucket.finding);
      cause && directory.summary.hasBaseline && !cause->verdict.inBaseline)
    for (const char *name : {"differed", "worse"})
      directory.summary.baseline[name] +=
          static_cast<double>(bucket.uncredited);
  if (auto issue = known.find(bucket.finding); issue != known.end())
    directory.summary.known[toValidUTF8(issue->second.name)] +=
        static_cast<double>(std::exchange(bucket.uncredited, 0));
  else if (Finding *finding = directory.findFinding(bucket.finding))
    finding->hits += std::exchange(bucket.uncredited, 0);
}

/// Whether the latest hit of `bucket` is to be reduced.
static bool isSampleDue(const Bucket &bucket) {
  // An earlier hit says nothing about this one if it did not repeat, or if this
  // is wrong code that no repair removes.
  if (bucket.finding.empty() ||
      (!bucket.isExplained && isWrongCode(bucket.sample.kind)))
    return true;
  // The symptom of a crash is its root cause.
  return bucket.sample.kind != FailureKind::Crash &&
         bucket.hits >= int64_t{1} << std::min<int64_t>(2 * bucket.samples, 62);
}

Error BucketTable::addHit(const Verdict &verdict, StringRef causeId,
                          const std::string &source,
                          function_ref<std::string()> printProgram) {
  const Finding *cause = findFinding(causeId);
  if (!cause)
    cause = causes.findBySymptom(verdict, nullptr);
  size_t limitFactor = cause ? 1 : 2;
  std::string key = verdict.getSignature();
  if (cause)
    key += "; like " + cause->id;
  if (directory.buckets.size() >= limitFactor * kMaxBuckets &&
      !directory.buckets.contains(key))
    key = cause ? "like " + cause->id
                : join_items(": ", getName(verdict.kind), verdict.pass);
  auto [entry, isNew] = directory.buckets.try_emplace(key);
  Bucket &bucket = entry->second;
  if (isNew)
    bucket = {.sample = verdict,
              .samples = cause ? 1 : 0,
              .firstSeenSeconds = directory.summary.seconds};
  if (isNew && !cause)
    ++directory.summary.sources[source]["new_failures"];
  bucket.isExplained = cause != nullptr;
  if (cause)
    bucket.finding = cause->id;
  ++bucket.hits;
  ++bucket.uncredited;
  attributeHits(bucket);

  if (pending.contains(key) || !isSampleDue(bucket))
    return Error::success();
  std::string text =
      pending.size() < limitFactor * kMaxPending ? printProgram() : "";
  bucket.hasDroppedHit = text.empty() && bucket.finding.empty();
  if (text.empty())
    return Error::success();
  pending.insert(key);
  sources[key] = source;
  bucket.sample = verdict;
  return writeFile(directory.getPendingPath(key), text);
}

size_t BucketTable::getPendingCount() const {
  return count_if(pending, [&](const std::string &key) {
    return !directory.buckets[key].isExplained;
  });
}

GateState BucketTable::getGateState() const {
  GateState state;
  state.newFindingCount =
      count_if(directory.findings, [&](const Finding &finding) {
        // The known issues come first among the causes.
        const Finding *duplicate = causes.findDuplicate(finding);
        return finding.verdict.isNewFinding() &&
               !known.contains(duplicate ? duplicate->id : finding.id);
      });
  for (const auto &[key, bucket] : directory.buckets) {
    if ((!pending.contains(key) && !bucket.hasDroppedHit) ||
        bucket.isExplained || bucket.sample.inBaseline ||
        causes.findBySymptom(bucket.sample, nullptr))
      continue;
    if (bucket.isConfirmed)
      state.confirmedKeys.push_back(key);
    else
      ++state.unclassifiedCount;
  }
  return state;
}

void BucketTable::markConfirmed(const std::string &key, Verdict verdict) {
  Bucket &bucket = directory.buckets[key];
  verdict.before = verdict.after = {};
  verdict.notes.clear();
  bucket.sample = std::move(verdict);
  bucket.isConfirmed = true;
}

std::optional<std::string>
BucketTable::takePendingKey(Scope scope,
                            function_ref<bool(const Verdict &)> isPostponed) {
  // Every other turn goes to a symptom that no finding has, so that the many
  // shapes of wrong code do not keep all crashes waiting.
  bool prefersNewSymptom = takenCount % 2 == 1;
  // Redundant copies have few keys, so they get one turn in four.
  bool prefersCopies = takenCount % 4 == 2;
  auto getPriority = [&](const std::string &key) {
    const Bucket &bucket = directory.buckets[key];
    bool hasKnownSymptom =
        prefersNewSymptom &&
        (bucket.samples > 0 || bucket.sample.kind == FailureKind::Hang ||
         any_of(directory.findings, [&](const Finding &finding) {
           return finding.verdict.hasSameFailure(bucket.sample);
         }));
    bool isPreferred = prefersCopies &&
                       bucket.sample.kind == FailureKind::Allocations &&
                       bucket.samples == 0;
    return std::tuple(
        bucket.isExplained, !isPreferred, hasKnownSymptom, bucket.samples,
        prefersNewSymptom ? FailureKind::WrongResult : bucket.sample.kind,
        -bucket.hits);
  };
  std::optional<std::pair<decltype(getPriority("")), std::string>> best;
  for (const std::string &key : pending)
    if (const Bucket &bucket = directory.buckets[key];
        !taken.contains(key) && (scope == All || !bucket.isExplained) &&
        !(isPostponed && isPostponed(bucket.sample)))
      if (auto rank = getPriority(key); !best || rank < best->first)
        best.emplace(rank, key);
  if (!best)
    return std::nullopt;
  ++takenCount;
  taken.insert(best->second);
  return best->second;
}

Error BucketTable::finishTriage(const std::string &key,
                                std::optional<Finding> finding) {
  Bucket &bucket = directory.buckets[key];
  ++bucket.samples;
  bucket.isConfirmed = false;
  if (finding) {
    // Another job may have stored the root cause in the meantime.
    const Finding *duplicate = causes.findDuplicate(*finding);
    bucket.finding = duplicate ? duplicate->id : finding->id;
    if (!findFinding(bucket.finding)) {
      if (auto source = sources.find(key); source != sources.end())
        ++directory.summary.sources[source->second]["findings"];
      bucket.samples = 0;
      finding->hits = 0;
      bucket.uncredited = std::max<int64_t>(bucket.uncredited, 1);
      finding->firstSeenSeconds = bucket.firstSeenSeconds;
      if (Error error = directory.addFinding(std::move(*finding)).takeError())
        return error;
      indexCauses();
    }
    attributeHits(bucket);
  }
  taken.erase(key);
  return dropPending(key);
}

Error BucketTable::dropPending(const std::string &key) {
  std::string path = directory.getPendingPath(key);
  pending.erase(key);
  sources.erase(key);
  std::error_code error = sys::fs::remove(path);
  return error ? createFileError(path, error) : Error::success();
}

} // namespace bufsmith
