#include "tools/ParallelFiles.h"

#include "oracles/Check.h"
#include "support/ProcessPool.h"
#include "tools/ExitStatus.h"

#include <atomic>
#include <map>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace bufsmith {
namespace {

/// Enough to amortize a fork and the loading of dialects.
constexpr size_t kMaxFilesPerJob = 16;
constexpr StringLiteral kEraseLine = "\r\033[K";

/// What a job sends after each file.
struct FileReport {
  int status = 0;
  std::vector<int64_t> counts;
  /// In hexadecimal, because the output need not be valid UTF-8.
  std::string output;
  std::string errors;

  static void visitFields(auto &self, auto &visit) {
    visit("status", self.status);
    visit("counts", self.counts);
    visit("output", self.output);
    visit("errors", self.errors);
  }
};

// Argument-dependent lookup finds these for `FileReport`.
using bufsmith::fromJSON; // NOLINT(misc-unused-using-decls)
using bufsmith::toJSON;   // NOLINT(misc-unused-using-decls)

/// Redirects the file descriptor `stream` to a new file in memory.
void captureStream(int stream) {
  int file = memfd_create("output", 0);
  if (file < 0 || dup2(file, stream) < 0)
    reportResourceFailure(Twine("cannot capture the output: ") +
                          std::strerror(errno));
  close(file);
}

FileReport makeReport(function_ref<FileOutcome()> process) {
  captureStream(STDOUT_FILENO);
  captureStream(STDERR_FILENO);
  FileOutcome outcome = process();
  outs().flush();
  return {outcome.status,
          {outcome.counts.begin(), outcome.counts.end()},
          toHex(readFileTail(STDOUT_FILENO, INT32_MAX)),
          toHex(readFileTail(STDERR_FILENO, INT32_MAX))};
}

FileOutcome printReport(const FileReport &report) {
  errs() << fromHex(report.errors);
  outs() << fromHex(report.output);
  outs().flush();
  FileOutcome outcome{static_cast<ExitStatus>(report.status)};
  llvm::copy(ArrayRef(report.counts).take_front(outcome.counts.size()),
             outcome.counts.begin());
  return outcome;
}

FileReport reportAbnormalExit(StringRef path, const ProcessResult &exit) {
  FileReport report{kInconclusive, std::vector<int64_t>(kNumVerdictKinds)};
  ++report.counts[to_underlying(VerdictKind::InternalError)];
  report.errors = toHex(formatv("bufsmith: error: {0}: bufsmith {1}\n", path,
                                describeAbnormalExit(exit))
                            .str());
  return report;
}

} // namespace

void FileOutcome::add(const FileOutcome &other) {
  status = combineExitStatuses(status, other.status);
  for (auto [count, addend] : zip(counts, other.counts))
    count += addend;
}

FileOutcome
processInParallel(ArrayRef<std::string> paths, size_t jobCount,
                  function_ref<FileOutcome(StringRef)> processFile) {
  if (paths.size() == 1)
    return processFile(paths.front());
  // The streams cache these answers, so the jobs use the terminal's colours.
  std::ignore = outs().has_colors();
  std::ignore = errs().has_colors();
  bool showsProgress = errs().is_displayed();
  auto finishedCount = makeShared<std::atomic<size_t>>();
  jobCount = std::min(jobCount, paths.size());
  ProcessPool pool(jobCount);
  // The last entry is started next.
  std::vector<ArrayRef<std::string>> waiting;
  if (!paths.empty())
    waiting.push_back(paths);
  std::map<size_t, FileReport> reports;
  auto storeReports = [&](ArrayRef<std::string> slice,
                          StreamResult<FileReport> result) {
    if (size_t count = result.messages.size(); count < slice.size()) {
      result.messages.push_back(reportAbnormalExit(slice[count], result.exit));
      ++*finishedCount;
      if (count + 1 < slice.size())
        waiting.push_back(slice.drop_front(count + 1));
    }
    for (auto [index, report] : enumerate(result.messages))
      reports[slice.data() - paths.data() + index] = std::move(report);
    return Error::success();
  };

  FileOutcome total;
  for (size_t printedCount = 0; printedCount < paths.size();) {
    if (std::optional<size_t> slotIndex = pool.findIdleSlot();
        slotIndex && !waiting.empty()) {
      // Slices shrink towards the end, so that the jobs finish together.
      ArrayRef<std::string> slice =
          waiting.back().take_front(std::clamp<size_t>(
              waiting.back().size() / (4 * jobCount), 1, kMaxFilesPerJob));
      waiting.back() = waiting.back().drop_front(slice.size());
      if (waiting.back().empty())
        waiting.pop_back();
      pool.startJob<FileReport>(
          *slotIndex, ResourceLimits(),
          [&](SendMessage<FileReport> send) {
            for (const std::string &path : slice) {
              send(makeReport([&] { return processFile(path); }));
              ++*finishedCount;
            }
          },
          std::bind_front(storeReports, slice));
      continue;
    }
    if (showsProgress)
      errs() << finishedCount->load() << " of " << paths.size() << " files";
    cantFail(pool.collectJob());
    if (showsProgress)
      errs() << kEraseLine;
    for (; reports.contains(printedCount); ++printedCount)
      total.add(printReport(reports.extract(printedCount).mapped()));
  }
  return total;
}

} // namespace bufsmith
