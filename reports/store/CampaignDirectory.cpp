#include "reports/store/CampaignDirectory.h"

#include "support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace bufsmith {

constexpr StringLiteral kLockFile = "lock";
constexpr const char *kDuplicates = "/duplicates/";

template <typename Record>
static Error readRecord(const std::string &path, Record &record,
                        StringRef member = "") {
  std::string text;
  if (Error error = readFile(path).moveInto(text))
    return error;
  Expected<json::Value> value = json::parse(text);
  if (!value)
    return createFileError(path, value.takeError());
  json::Object *object = value->getAsObject();
  std::optional<int64_t> format =
      object ? object->getInteger("format") : std::nullopt;
  if (!format)
    return createStringError(path + ": it has no format version");
  if (*format > kFormatVersion)
    return createStringError(path + ": format " + Twine(*format) +
                             " needs a newer bufsmith; this one reads format " +
                             Twine(kFormatVersion));
  json::Path::Root root;
  if (!fromJSON(member.empty() ? *value : (*object)[member], record, root))
    return createFileError(path, root.getError());
  return Error::success();
}

static Error readDuplicates(const std::string &directory, Finding &finding) {
  if (!sys::fs::exists(directory))
    return Error::success();
  Expected<std::vector<std::string>> names = listDirectory(directory);
  if (!names)
    return names.takeError();
  for (const std::string &name : *names) {
    if (!name.ends_with(".mlir"))
      continue;
    Expected<std::string> text = readFile(directory + name);
    if (!text)
      return text.takeError();
    finding.duplicates.insert(std::move(*text));
  }
  return Error::success();
}

Expected<Finding> readFinding(const std::string &directory) {
  Finding finding;
  Error error = readRecord(directory + "/finding.json", finding);
  // The ID becomes a file name.
  static const Regex idPattern("^[a-z-]+-[0-9a-f]+$");
  if (!error && !idPattern.match(finding.id))
    error = createStringError(directory + "/finding.json: '" + finding.id +
                              "' is not the ID of a finding");
  if (!error)
    error = readFile(directory + "/original.mlir").moveInto(finding.original);
  if (!error)
    error = readFile(directory + "/reduced.mlir").moveInto(finding.reduced);
  if (!error)
    error = readDuplicates(directory + kDuplicates, finding);
  if (error)
    return error;
  return finding;
}

std::string CampaignDirectory::getFindingPath(StringRef id) const {
  auto name = directoryNames.find(id);
  return path + "/findings/" +
         (name == directoryNames.end() ? id.str() : name->second);
}

std::string CampaignDirectory::getPendingPath(StringRef bucketKey) const {
  return path + "/pending/" + computeDigest(bucketKey) + ".mlir";
}

Error CampaignDirectory::load(CorruptionHandler onCorruption) {
  if (Error error = readRecord(path + "/summary.json", summary))
    return error;
  if (std::string file = path + "/buckets.json"; sys::fs::exists(file))
    if (Error error = readRecord(file, buckets, "buckets"))
      return error;
  std::vector<std::string> names;
  if (Error error = listDirectory(path + "/findings").moveInto(names))
    return error;
  for (const std::string &name : names) {
    std::string directory = path + "/findings/" + name;
    if (!sys::fs::is_directory(directory))
      continue;
    Expected<Finding> finding = readFinding(directory);
    if (finding) {
      std::string id = finding->id;
      // If a finding's directory has been copied, prefer the original.
      if (directoryNames.contains(id) && name != id)
        continue;
      if (!directoryNames.insert_or_assign(id, name).second)
        erase_if(findings, [&](const Finding &copy) { return copy.id == id; });
      savedHits[id] = finding->hits;
      findings.push_back(std::move(*finding));
    } else if (onCorruption) {
      onCorruption(finding.takeError());
    } else {
      return finding.takeError();
    }
  }
  return Error::success();
}

Expected<CampaignDirectory>
CampaignDirectory::open(StringRef path, CorruptionHandler onCorruption) {
  if (!sys::fs::exists(path + "/summary.json"))
    return createStringError(
        path + ": not a campaign directory: it has no summary.json");
  CampaignDirectory directory;
  directory.path = path;
  if (Error error = directory.load(onCorruption))
    return error;
  return directory;
}

/// Locks `directory`. The kernel releases the lock when the process ends, even
/// if it is killed.
static Error lockDirectory(StringRef directory) {
  int file = -1;
  std::string path = (directory + "/" + kLockFile).str();
  if (std::error_code error =
          sys::fs::openFileForWrite(path, file, sys::fs::CD_OpenAlways))
    return createFileError(path, error);
  if (sys::fs::tryLockFile(file))
    return createStringError(directory +
                             ": another campaign is using the directory");
  return Error::success();
}

Expected<CampaignDirectory> CampaignDirectory::acquire(StringRef path) {
  std::vector<std::string> names;
  if (Error error = createDirectory(path))
    return error;
  if (Error error = listDirectory(path).moveInto(names))
    return error;
  // A campaign that was killed during start-up leaves only these files.
  if (!is_contained(names, "summary.json") &&
      !all_of(names, [](StringRef name) {
        return name == kLockFile || name.starts_with("summary.json.temp");
      }))
    return createStringError(path +
                             ": the directory is not empty, and is not a "
                             "campaign: it has no summary.json");
  if (Error error = lockDirectory(path))
    return error;
  CampaignDirectory directory;
  directory.path = path;
  bool exists = sys::fs::exists(path + "/summary.json");
  if (!exists)
    directory.summary.id = generateCampaignId();
  if (Error error = exists ? directory.load() : directory.save())
    return error;
  for (StringRef name : {"/findings", "/pending", "/corpus"})
    if (Error error = createDirectory(path + name))
      return error;
  if (Error error = directory.recoverAfterKill())
    return error;
  return directory;
}

Error CampaignDirectory::recoverAfterKill() {
  std::error_code error;
  for (sys::fs::recursive_directory_iterator entry(path, error, false), end;
       entry != end && !error; entry.increment(error))
    if (sys::path::filename(entry->path()).contains(".temp-stream-"))
      std::ignore = sys::fs::remove(entry->path());

  // A pending failure is written at once and its bucket some seconds later, so
  // a file may have no bucket.
  std::vector<std::string> names;
  if (Error listError = listDirectory(path + "/pending").moveInto(names))
    return listError;
  static const Regex pendingName(R"(^[0-9a-f]{10}\.mlir$)");
  std::set<std::string> orphans;
  copy_if(names, std::inserter(orphans, orphans.end()),
          [](StringRef name) { return pendingName.match(name); });
  for (const std::string &key : make_first_range(buckets))
    orphans.erase(sys::path::filename(getPendingPath(key)).str());
  for (const std::string &name : orphans) {
    std::string key = "unsorted " + name;
    buckets[key] = {
        .hits = 1, .uncredited = 1, .firstSeenSeconds = summary.seconds};
    if (std::error_code renameError =
            sys::fs::rename(path + "/pending/" + name, getPendingPath(key)))
      return createFileError(getPendingPath(key), renameError);
  }
  return Error::success();
}

Error CampaignDirectory::recordConfiguration(
    TestedConfiguration configuration) {
  auto makeMismatchError = [&](const Twine &cause) {
    return createStringError(path + ": this campaign " + cause +
                             ", or another --out");
  };
  const std::optional<CompilerIdentity> &baseline = configuration.baseline;
  // Every failure that the two builds share would now be stored as new.
  if (summary.hasBaseline && !baseline)
    return makeMismatchError(
        "compares with a baseline; give --baseline-opt again");
  // Without a recorded configuration, only coverage distinguishes an external
  // tool from the linked MLIR, which has block coverage on x86-64.
  if (summary.tested.empty() && summary.pending > 0 && !baseline &&
      summary.blocksTotal == 0 && configuration.target.program.empty() &&
      Triple(LLVM_HOST_TRIPLE).getArch() == Triple::x86_64)
    return makeMismatchError("tests an external tool; give --opt again");
  for (const TestedConfiguration &earlier : summary.tested) {
    if (!earlier.target.hasSameCommand(configuration.target))
      return makeMismatchError("tests " + earlier.target.str() + ", not " +
                               configuration.target.str() +
                               "; give the same target");
    if (earlier.baseline.has_value() != baseline.has_value() ||
        (baseline && !earlier.baseline->hasSameCommand(*baseline)))
      return makeMismatchError(
          "compares with " +
          (earlier.baseline ? earlier.baseline->str() : "nothing") +
          "; give the same baseline");
  }
  summary.hasBaseline = baseline.has_value();
  addConfiguration(summary.tested, std::move(configuration));
  return Error::success();
}

Expected<CoverageRecord> CampaignDirectory::readCoverage() const {
  CoverageRecord record;
  if (std::string file = path + "/coverage.json"; sys::fs::exists(file))
    if (Error error = readRecord(file, record))
      return error;
  return record;
}

Error CampaignDirectory::writeCoverage(const CoverageRecord &record) const {
  return writeFile(path + "/coverage.json",
                   formatv("{0}\n", toJSON(record)).str());
}

static Error writeFinding(const std::string &directory,
                          const Finding &finding) {
  Error error = createDirectory(directory);
  // These come first, because they may be the programs that are overwritten.
  if (!error && !finding.duplicates.empty())
    error = createDirectory(directory + kDuplicates);
  for (const std::string &text : finding.duplicates)
    if (!error)
      error = writeFile(directory + kDuplicates + computeDigest(text) + ".mlir",
                        text);
  if (!error)
    error = writeFile(directory + "/original.mlir", finding.original);
  if (!error)
    error = writeFile(directory + "/reduced.mlir", finding.reduced);
  return error ? std::move(error)
               : writeJSON(directory + "/finding.json", finding);
}

Error CampaignDirectory::replaceFinding(Finding &stored, Finding finding) {
  std::string directory = getFindingPath(stored.id);
  bool keepsName = finding.id == stored.id;
  savedHits[finding.id] = finding.hits;
  Error error = writeFinding(directory, stored = std::move(finding));
  if (error || keepsName)
    return error;
  std::error_code renameError =
      sys::fs::rename(directory, getFindingPath(stored.id));
  return renameError ? createFileError(directory, renameError)
                     : Error::success();
}

Finding *CampaignDirectory::findFinding(StringRef id) {
  // A merge may have changed the kind in the ID.
  auto match = find_if(findings, [&](const Finding &finding) {
    return getIdDigest(finding.id) == getIdDigest(id);
  });
  return match == findings.end() ? nullptr : &*match;
}

Expected<Finding *> CampaignDirectory::addFinding(Finding finding) {
  std::string id = finding.id;
  if (Finding *existing = findFinding(id))
    return existing;
  // Write and then rename, so that the directory appears atomically.
  std::string temporaryDirectory = path + "/draft";
  if (Error error = writeFinding(temporaryDirectory, finding))
    return error;
  if (std::error_code renameError =
          sys::fs::rename(temporaryDirectory, getFindingPath(id)))
    return createFileError(getFindingPath(id), renameError);
  savedHits[id] = finding.hits;
  return &findings.emplace_back(std::move(finding));
}

Error CampaignDirectory::updateFinding(const Finding &finding) {
  std::string id = finding.id;
  if (!sys::fs::exists(getFindingPath(id))) {
    // The user has renamed or removed the directory since it was read.
    Expected<CampaignDirectory> current = open(path, consumeError);
    if (!current)
      return current.takeError();
    directoryNames = std::move(current->directoryNames);
    if (!directoryNames.contains(id))
      return writeFinding(getFindingPath(id), finding);
  }
  return writeJSON(getFindingPath(id) + "/finding.json", finding);
}

Error CampaignDirectory::save() {
  if (Error error = writeJSON(path + "/summary.json", summary))
    return error;
  for (const Finding &finding : findings) {
    std::string id = finding.id;
    if (savedHits[id] == finding.hits)
      continue;
    if (Error error = updateFinding(finding))
      return error;
    savedHits[id] = finding.hits;
  }
  return writeJSON(path + "/buckets.json",
                   json::Object{{"format", kFormatVersion},
                                {"buckets", encodeField(buckets)}});
}

} // namespace bufsmith
