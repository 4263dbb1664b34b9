#include "reports/store/Merge.h"

#include "support/Files.h"

using namespace llvm;

namespace bufsmith {

/// The counts that each campaign contributed to a directory, by campaign ID.
using Parts = std::map<std::string, NamedCounts>;

/// Calls `visit` with the name of, and a reference to, each count of
/// `directory` that a merge sums.
static void forEachCount(CampaignDirectory &directory, auto visit) {
  Summary &summary = directory.summary;
  visit("programs", summary.programs);
  visit("checks", summary.checks);
  visit("ops", summary.ops);
  visit("seconds", summary.seconds);
  visit("cpu_seconds", summary.cpuSeconds);
  visit("pass_cpu_seconds", summary.passCpuSeconds);
  visit("triage_cpu_seconds", summary.triageCpuSeconds);
  for (auto [kindIndex, count] : enumerate(summary.verdicts))
    visit("verdicts/" + getName(static_cast<VerdictKind>(kindIndex)).str(),
          count);
  for (auto &[name, count] : summary.otherCpuSeconds)
    visit("other_cpu_seconds/" + name, count);
  for (auto &[name, count] : summary.baseline)
    visit("baseline/" + name, count);
  for (auto &[name, count] : summary.known)
    visit("known/" + name, count);
  for (auto &[name, count] : summary.inconclusive)
    visit("inconclusive/" + name, count);
  for (auto &[source, counts] : summary.sources)
    for (auto &[name, count] : counts)
      visit(join_items("/", "sources", source, name), count);
  for (Finding &finding : directory.findings)
    visit("hits/" + getIdDigest(finding.id).str(), finding.hits);
}

/// Returns the counts of each campaign that was merged into `directory`, and
/// its own.
static Parts getParts(CampaignDirectory &directory) {
  // Sums of seconds have rounding errors.
  constexpr double kTolerance = 1e-6;
  Parts parts;
  for (const auto &[id, counts] : directory.summary.merged)
    for (const auto &[name, count] : counts)
      // Format 1 names the hits by the whole ID.
      parts[id][name.starts_with("hits/") && name.contains('-')
                    ? "hits/" + getIdDigest(name).str()
                    : name] = count;
  NamedCounts ownCounts;
  forEachCount(directory, [&](const std::string &name, auto count) {
    auto remainder = static_cast<double>(count);
    for (const NamedCounts &part : make_second_range(parts))
      if (auto entry = part.find(name); entry != part.end())
        remainder -= entry->second;
    if (remainder > kTolerance)
      ownCounts[name] = remainder;
  });
  if (!ownCounts.empty())
    parts[directory.summary.id] = std::move(ownCounts);
  return parts;
}

void startNewPart(CampaignDirectory &directory) {
  directory.summary.merged = getParts(directory);
  directory.summary.id = generateCampaignId();
}

static Error mergeFindings(CampaignDirectory &into,
                           const CampaignDirectory &from) {
  auto getRank = [](const Finding &finding) {
    return std::tuple(-finding.repeatRate, finding.reducedOps,
                      finding.reduced.size(), StringRef(finding.reduced),
                      finding.firstSeenSeconds, StringRef(finding.original));
  };
  for (const Finding &finding : from.findings) {
    Finding *stored = into.findFinding(finding.id);
    if (!stored) {
      if (Error error = into.addFinding(finding).takeError())
        return error;
      continue;
    }
    Finding best = getRank(*stored) <= getRank(finding) ? *stored : finding;
    for (const Finding *form : {&std::as_const(*stored), &finding}) {
      best.duplicates.insert_range(form->duplicates);
      best.duplicates.insert({form->original, form->reduced});
    }
    best.duplicates.erase(best.original);
    best.duplicates.erase(best.reduced);
    if (best.duplicates != stored->duplicates ||
        getRank(best) != getRank(*stored))
      if (Error error = into.replaceFinding(*stored, std::move(best)))
        return error;
  }
  return Error::success();
}

/// Copies `from` to `to`, unless `to` exists. A missing `from` is no error: a
/// running campaign may have removed it since it was listed.
static Error copyIfNew(const std::string &from, const std::string &to) {
  if (sys::fs::exists(to) || !sys::fs::exists(from))
    return Error::success();
  Expected<std::string> text = readFile(from);
  return text ? writeFile(to, *text) : text.takeError();
}

static Error mergePending(CampaignDirectory &into,
                          const CampaignDirectory &from) {
  for (const auto &[key, bucket] : from.buckets) {
    Bucket &merged = into.buckets[key];
    bool isConfirmed = merged.isConfirmed || bucket.isConfirmed;
    bool hasDroppedHit = merged.hasDroppedHit || bucket.hasDroppedHit;
    if (merged.hits < bucket.hits)
      merged = bucket;
    merged.isConfirmed = isConfirmed;
    merged.hasDroppedHit = hasDroppedHit;
    if (Error error =
            copyIfNew(from.getPendingPath(key), into.getPendingPath(key)))
      return error;
  }
  into.summary.pending =
      count_if(make_first_range(into.buckets), [&](const std::string &key) {
        return !into.buckets[key].isExplained &&
               sys::fs::exists(into.getPendingPath(key));
      });
  return Error::success();
}

static Error mergeImprovements(const CampaignDirectory &into,
                               const CampaignDirectory &from) {
  if (!sys::fs::exists(from.getImprovementsPath()))
    return Error::success();
  Expected<std::vector<std::string>> names =
      listDirectory(from.getImprovementsPath());
  if (!names)
    return names.takeError();
  Error error = createDirectory(into.getImprovementsPath());
  for (const std::string &name : *names)
    if (!error)
      error = copyIfNew(from.getImprovementsPath() + "/" + name,
                        into.getImprovementsPath() + "/" + name);
  return error;
}

/// A seed's file name is the reason for keeping it and a hash, so the first
/// names in sorted order are an unbiased sample.
static Error mergeSeedPool(const CampaignDirectory &into,
                           const CampaignDirectory &from) {
  std::set<std::string> names;
  for (const CampaignDirectory *directory : {&into, &from}) {
    Expected<std::vector<std::string>> listed =
        listDirectory(directory->getSeedPoolPath());
    if (!listed)
      return listed.takeError();
    copy_if(*listed, std::inserter(names, names.end()),
            [](StringRef name) { return name.ends_with(".mlir"); });
  }
  StringMap<size_t> countsByReason;
  for (const std::string &name : names) {
    std::string path = into.getSeedPoolPath() + "/" + name;
    if (++countsByReason[StringRef(name).split('-').first] > kMaxSeedsPerReason)
      std::ignore = sys::fs::remove(path);
    else if (Error error = copyIfNew(from.getSeedPoolPath() + "/" + name, path))
      return error;
  }
  return Error::success();
}

static Error mergeCoverage(CampaignDirectory &into,
                           const CampaignDirectory &from) {
  CoverageRecord merged;
  for (const CampaignDirectory *directory : {&std::as_const(into), &from}) {
    Expected<CoverageRecord> record = directory->readCoverage();
    if (!record)
      return record.takeError();
    merged.add(*record);
  }
  BlockCount blocks = countBlocks(merged);
  into.summary.blocksHit = blocks.hit;
  into.summary.blocksTotal = blocks.total;
  into.summary.features = std::ssize(merged.features);
  return into.writeCoverage(merged);
}

static void sumCounts(CampaignDirectory &into, const Summary &other,
                      Parts parts) {
  // Create an entry for each count that only `other` has.
  Summary &summary = into.summary;
  summary.baseline.merge(NamedCounts(other.baseline));
  summary.otherCpuSeconds.merge(NamedCounts(other.otherCpuSeconds));
  summary.known.merge(NamedCounts(other.known));
  summary.inconclusive.merge(NamedCounts(other.inconclusive));
  for (const auto &[source, counts] : other.sources)
    summary.sources[source].merge(NamedCounts(counts));
  forEachCount(into, [&]<typename T>(const std::string &name, T &count) {
    double sum = 0;
    for (const NamedCounts &part : make_second_range(parts))
      if (auto entry = part.find(name); entry != part.end())
        sum += entry->second;
    count = static_cast<T>(sum);
  });
  parts.erase(summary.id);
  summary.merged = std::move(parts);

  // Campaigns that ran concurrently have no common timeline.
  if (summary.timeline.size() == 1)
    summary.timeline.clear();
  summary.timeline.push_back({summary.seconds, summary.checks,
                              std::ssize(into.findings), summary.features,
                              summary.blocksHit, summary.cpuSeconds});
}

Error mergeCampaign(CampaignDirectory &into, CampaignDirectory &from) {
  // The counts of a part only grow, so take the larger of the two values.
  Parts parts = getParts(into);
  bool hasNewCounts = false;
  for (const auto &[id, counts] : getParts(from))
    for (const auto &[name, count] : counts)
      if (double &mergedCount = parts[id][name];
          count > mergedCount + 1e-3 || mergedCount == 0) {
        mergedCount = count;
        hasNewCounts = true;
      }
  // If `from` has no new counts, `into` may already have reduced its pending
  // failures.
  Error error = hasNewCounts ? mergePending(into, from) : Error::success();
  if (!error)
    error = mergeSeedPool(into, from);
  if (!error)
    error = mergeImprovements(into, from);
  if (!error)
    error = mergeCoverage(into, from);
  if (!error)
    error = mergeFindings(into, from);
  if (error)
    return error;
  into.summary.hasBaseline |= from.summary.hasBaseline;
  for (const TestedConfiguration &configuration : from.summary.tested)
    addConfiguration(into.summary.tested, configuration);
  std::vector<TimelineSample> timeline = into.summary.timeline;
  sumCounts(into, from.summary, std::move(parts));
  if (!hasNewCounts)
    into.summary.timeline = std::move(timeline);
  return into.save();
}

} // namespace bufsmith
