// The commands that check a corpus: `corpus run` and `corpus update`.

#include "oracles/checker/Diagnosis.h"
#include "support/Files.h"
#include "tools/Commands.h"
#include "tools/Session.h"
#include "tools/corpus/CheckAll.h"
#include "tools/corpus/ExpectationComparison.h"
#include "triage/FreshProcessRunner.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace bufsmith {

namespace {

/// One corpus file, with an expectation and a comparison for each pipeline.
struct CorpusEntry {
  std::string path;
  std::string text;
  bool isBytecode = false;
  /// The results of the uncompiled program.
  StringList results;
  std::vector<Expectation> expectations;
  std::vector<ExpectationComparison> comparisons;

  /// Returns the comparison that determines the outcome of the whole file.
  const ExpectationComparison &getWorstComparison() const {
    return *std::ranges::min_element(
        comparisons, {}, [](const ExpectationComparison &comparison) {
          return std::tuple(comparison.change != Change::Worse,
                            comparison.change != Change::Inconclusive,
                            comparison.change);
        });
  }
};

/// Returns whether `files` all parse in a sandbox without a crash. One sandbox
/// for all files costs far less than one for each.
bool canReadWithoutCrash(const StringList &files, Session &session) {
  // A pipe can be read only once.
  if (!all_of(files, [](StringRef file) {
        return file != "-" && sys::fs::is_regular_file(file);
      }))
    return false;
  auto readFiles = [&] {
    for (const std::string &file : files) {
      CompilerScope scope("");
      session.readPrograms(file, /*parsesInSandboxFirst=*/false);
    }
  };
  return runIsolated(ResourceLimits(), readFiles).cause ==
         ProcessResult::Finished;
}

/// The options and steps that `corpus run` and `corpus update` share.
class CorpusRun {
public:
  explicit CorpusRun(CommandLine &commandLine) {
    commandLine.addOperands(paths, 0);
    commandLine.addFlag("all", listsAll,
                        "Also list the cases that have not changed");
    commandLine.addFlag("json", asJSON, "Print one line of JSON for each case");
    commandLine.addOption("jobs", "N", jobs,
                          "Processes to run (default: one per core)");
    session.addTargetOptions(commandLine);
  }

  void compareAll() {
    StringList files = expandDirectories(
        paths.empty() ? StringList{kDefaultCorpus} : paths, status);
    CheckContext &checkContext = session.getCheckContext();
    bool isSafeToParse = canReadWithoutCrash(files, session);
    for (const std::string &file : files)
      if (Error error = loadEntry(file, isSafeToParse))
        status = reportError(std::move(error));
    std::vector<Verdict> verdicts =
        checkAll(checkContext, programs, std::max<uint64_t>(jobs, 1));
    for (auto [indices, program, verdict] :
         zip(entryIndices, programs, verdicts)) {
      auto [entryIndex, pipelineIndex] = indices;
      CorpusEntry &entry = entries[entryIndex];
      ExpectationComparison &result = entry.comparisons[pipelineIndex];
      result = confirmComparison(entry.expectations[pipelineIndex], program,
                                 verdict);
      compareEntryPoints(entry.expectations[pipelineIndex], program, result);
      if (entry.comparisons.size() > 1)
        result.detail.insert(0, printPipeline(program.pipeline) + ": ");
    }
  }

  void printResults() {
    llvm::sort(entries, [](const CorpusEntry &lhs, const CorpusEntry &rhs) {
      return std::tie(lhs.getWorstComparison().change, lhs.path) <
             std::tie(rhs.getWorstComparison().change, rhs.path);
    });
    asJSON ? printJSON() : printTable();
  }

  Session session;
  std::vector<CorpusEntry> entries;
  ExitStatus status = kDone;

private:
  /// A check stops at its first failure, so a known failure in one entry point
  /// could hide wrong code in another. Makes `result` a regression if it does.
  void compareEntryPoints(const Expectation &expectation,
                          const TestCase &program,
                          ExpectationComparison &result) {
    for (auto &[entryPoint, finding] : findFailingEntryPoints(
             session.getCheckContext(), program, result.verdict)) {
      result.failingEntryPoints.push_back(entryPoint);
      if (result.change != Change::Known ||
          expectation.failingEntryPoints.empty() ||
          is_contained(expectation.failingEntryPoints, entryPoint))
        continue;
      result.change = Change::Worse;
      result.detail = "not recorded for " + entryPoint + ": " + finding.message;
      result.verdict = std::move(finding);
    }
  }

  /// Compares `verdict` with `expectation`, and checks `program` again if it
  /// has regressed.
  ExpectationComparison confirmComparison(const Expectation &expectation,
                                          const TestCase &program,
                                          const Verdict &verdict) {
    ExpectationComparison result = compareWithExpectation(expectation, verdict);
    if (verdict.verdictKind == VerdictKind::InternalError ||
        (verdict.isFinding() && result.change == Change::Worse))
      result = compareWithExpectation(
          expectation, checkIsolated(session.getCheckContext(), program,
                                     CheckMode::Thorough));
    if (result.change != Change::Worse || expectation.failures.empty() ||
        !result.verdict.isFinding())
      return result;
    CheckCommand check = session.getCheckCommand();
    if (result.verdict.kind == FailureKind::Hang)
      check = withShortTimeout(check);
    // A use of freed memory has another symptom on another heap.
    constexpr int kHeapCount = 4;
    for (int heapIndex = 0; heapIndex < kHeapCount; ++heapIndex)
      if (ExpectationComparison other = compareWithExpectation(
              expectation,
              checkInNewProcess(check, printTestCase(program), heapIndex));
          other.change == Change::Known) {
        // `update --mark-failures` still records the new symptom.
        other.verdict = std::move(result.verdict);
        return other;
      }
    return result;
  }

  Error loadEntry(const std::string &path, bool isSafeToParse) {
    SourceFile file =
        session.readPrograms(path, /*parsesInSandboxFirst=*/!isSafeToParse);
    Expected<TestCase> program = takeOnlyProgram(file);
    if (!program)
      return program.takeError();
    std::vector<Pipeline> pipelines =
        listPipelines(*program, file.chunks.front());
    CorpusEntry entry{
        path, std::move(file.text), file.isBytecode,
        describeResults(*program, session.getCheckContext().semantics)};
    for (size_t index = 0; index < pipelines.size(); ++index)
      if (Error error = readExpectation(path, entry.text, index)
                            .moveInto(entry.expectations.emplace_back()))
        return error;
    const StringList &recorded = entry.expectations.front().results;
    for (auto [index, pipeline] : enumerate(pipelines)) {
      ExpectationComparison &result = entry.comparisons.emplace_back();
      if (!recorded.empty() && recorded != entry.results) {
        result = {Change::Worse,
                  makeFinding(FailureKind::WrongResult, "not as recorded", ""),
                  "even uncompiled, it does not give the recorded results, "
                  "but " +
                      join(entry.results, "; ")};
      } else if (Error error = session.choosePipeline(pipeline)) {
        result = {Change::Inconclusive,
                  {.verdictKind = VerdictKind::Unsupported},
                  toString(std::move(error))};
      } else {
        entryIndices.emplace_back(entries.size(), index);
        programs.emplace_back(program->clone()).pipeline = pipeline;
      }
    }
    entries.push_back(std::move(entry));
    return Error::success();
  }

  void printJSON() const {
    for (const CorpusEntry &entry : entries) {
      json::Value value = toJSON(entry.getWorstComparison().verdict);
      json::Object &object = *value.getAsObject();
      object["file"] = toValidUTF8(entry.path);
      object["change"] = getName(entry.getWorstComparison().change);
      object["message"] = toValidUTF8(entry.getWorstComparison().detail);
      outs() << value << '\n';
    }
  }

  void printTable() const {
    auto isListed = [&](const CorpusEntry &entry) {
      return listsAll || entry.getWorstComparison().change < Change::Known;
    };
    size_t width = 0;
    for (const CorpusEntry &entry : make_filter_range(entries, isListed))
      width = std::max(width, entry.path.size());
    for (const CorpusEntry &entry : make_filter_range(entries, isListed))
      outs() << left_justify(getName(entry.getWorstComparison().change), 14)
             << left_justify(entry.path, width + 2)
             << StringRef(entry.getWorstComparison().detail).split('\n').first
             << '\n';
    std::map<Change, int> counts{{Change::Worse, 0}};
    for (const CorpusEntry &entry : entries)
      ++counts[entry.getWorstComparison().change];
    outs() << entries.size() << (entries.size() == 1 ? " case: " : " cases: ");
    ListSeparator comma;
    for (auto [change, count] : counts)
      outs() << comma << count << ' ' << getName(change);
    outs() << '\n';
  }

  StringList paths;
  bool listsAll = false;
  bool asJSON = false;
  uint64_t jobs = hardware_concurrency().compute_thread_count();
  /// The test cases to check, and for each the indices of its entry and
  /// pipeline.
  std::vector<TestCase> programs;
  std::vector<std::pair<size_t, size_t>> entryIndices;
};

ExitStatus getExitStatus(Change change) {
  if (change == Change::Worse)
    return kFinding;
  return change == Change::Inconclusive ? kInconclusive : kDone;
}

} // namespace

ExitStatus runCorpus(const StringList &arguments) {
  CommandLine commandLine(
      "corpus run [FILE|DIR...] [OPTIONS]",
      "Lists the cases that got worse or better, or now pass.",
      "corpus run corpus --opt build/bin/mlir-opt");
  CorpusRun corpus(commandLine);
  if (std::optional<ExitStatus> status =
          corpus.session.parseAndSetUp(commandLine, arguments))
    return *status;
  corpus.compareAll();
  corpus.printResults();
  for (const CorpusEntry &entry : corpus.entries)
    corpus.status = combineExitStatuses(
        corpus.status, getExitStatus(entry.getWorstComparison().change));
  return corpus.status;
}

ExitStatus updateCorpus(const StringList &arguments) {
  CommandLine commandLine(
      "corpus update [FILE|DIR...] [OPTIONS]",
      "Records new allocation counts, and known failures that now "
      "pass.",
      "corpus update corpus");
  bool markFailures = false;
  commandLine.addFlag("mark-failures", markFailures,
                      "Record each case that got worse as a known failure");
  CorpusRun corpus(commandLine);
  if (std::optional<ExitStatus> status =
          corpus.session.parseAndSetUp(commandLine, arguments))
    return *status;
  if (corpus.session.pipeline)
    return reportError("--pipeline: a case's records are for its own pipeline");
  corpus.compareAll();
  corpus.printResults();
  StringList updatedPaths;
  for (CorpusEntry &entry : corpus.entries) {
    std::vector<Expectation> updatedExpectations = entry.expectations;
    StringList &results = updatedExpectations.front().results;
    if (results.empty())
      results = entry.results;
    bool hasRecordedResults = results == entry.results;
    for (auto [expectation, comparison] :
         zip(updatedExpectations, entry.comparisons)) {
      std::string oldRecords = writeExpectations("", expectation);
      if (hasRecordedResults)
        expectation = updateExpectation(expectation, comparison, markFailures);
      if (writeExpectations("", expectation) == oldRecords)
        corpus.status = combineExitStatuses(corpus.status,
                                            getExitStatus(comparison.change));
    }
    std::string text = writeExpectations(entry.text, updatedExpectations);
    if (text == writeExpectations(entry.text, entry.expectations))
      continue;
    if (Error error = entry.isBytecode
                          ? createStringError(
                                entry.path +
                                ": bytecode has no comments to keep records in")
                          : writeFile(entry.path, text))
      corpus.status =
          combineExitStatuses(corpus.status, reportError(std::move(error)));
    else
      updatedPaths.push_back(entry.path);
  }
  for (const std::string &path : updatedPaths)
    errs() << path << ": its records now accept this outcome\n";
  errs() << "files updated: " << updatedPaths.size() << '\n';
  return corpus.status;
}

} // namespace bufsmith
