// The commands that write one test case: `corpus add` and `corpus export`.

#include "reports/store/CampaignDirectory.h"
#include "support/Files.h"
#include "tools/Commands.h"
#include "tools/Session.h"
#include "tools/corpus/ExpectationComparison.h"
#include "tools/corpus/Export.h"
#include "tools/corpus/FindingReplay.h"
#include "tools/corpus/UpstreamLinks.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace bufsmith {

namespace {

/// A program with one pipeline, and its verdicts.
struct CheckedProgram {
  TestCase program;
  /// The pipeline of `program`, with named pipelines not expanded.
  Pipeline unresolvedPipeline;
  /// Only the program of a finding may have more than one.
  std::vector<Verdict> verdicts;
};

/// Checks the only program of `file` with each of its pipelines. `finding` is
/// the finding that it came from, if any.
Expected<std::vector<CheckedProgram>>
checkFile(Session &session, SourceFile &file,
          const Finding *finding = nullptr) {
  Expected<TestCase> source = takeOnlyProgram(file);
  if (!source)
    return source.takeError();
  std::vector<CheckedProgram> results;
  for (Pipeline &pipeline : listPipelines(*source, file.chunks.front())) {
    CheckedProgram &checked = results.emplace_back(CheckedProgram{
        source->clone(), session.getUnresolvedPipeline(pipeline)});
    if (Error error = session.choosePipeline(pipeline))
      return createFileError(file.name, std::move(error));
    checked.program.pipeline = std::move(pipeline);
    CheckContext &checkContext = session.getCheckContext();
    checked.verdicts =
        finding ? replayFinding(checkContext, session.getCheckCommand(),
                                checked.program, *finding)
                : std::vector{checkIsolated(checkContext, checked.program,
                                            CheckMode::Thorough)};
  }
  return results;
}

ExitStatus reportInconclusive(StringRef path, const Verdict &verdict) {
  reportError(path + ": " + getName(verdict.verdictKind) + ": " +
              verdict.message);
  return kInconclusive;
}

/// Returns the description of the test case in `file`, followed by its upstream
/// links and `newLinks`. `defaultDescription` is used if the file has none.
Expected<std::string> formatHeader(const SourceFile &file,
                                   const StringList &newLinks = {},
                                   StringRef defaultDescription = "") {
  Expected<StringList> links = readUpstreamLinks(file.name, file.text);
  if (!links)
    return links.takeError();
  append_range(*links, newLinks);
  std::string description = readDescription(file.text);
  return (description.empty() ? defaultDescription.str() : description) +
         formatUpstreamLinks(*links);
}

/// Returns the first finding of `verdicts`, or else the first verdict.
const Verdict &selectVerdict(ArrayRef<Verdict> verdicts) {
  const auto *finding = std::ranges::find_if(verdicts, &Verdict::isFinding);
  return finding == verdicts.end() ? verdicts.front() : *finding;
}

/// Returns the records that accept each verdict of `checked`.
Expectation makeExpectation(CheckContext &checkContext,
                            const CheckedProgram &checked, bool isFlaky) {
  const TestCase &program = checked.program;
  const Verdict &verdict = selectVerdict(checked.verdicts);
  Expectation expectation{describeResults(program, checkContext.semantics)};
  expectation.isRefused = any_of(checked.verdicts, [](const Verdict &other) {
    return other.verdictKind == VerdictKind::Refused;
  });
  if (!verdict.isFinding()) {
    if (!expectation.isRefused)
      expectation.budget = verdict.allocations;
    return expectation;
  }
  expectation.isFlaky = isFlaky;
  for (const Verdict &other : checked.verdicts) {
    expectation.isFlaky |= !other.hasSameFailure(verdict);
    if (other.isFinding())
      expectation.addFailure(recordFailure(other));
  }
  if (!expectation.isFlaky)
    for (const auto &failure :
         findFailingEntryPoints(checkContext, program, verdict))
      expectation.failingEntryPoints.push_back(failure.first);
  // A regression is fixed when the baseline's counts are back.
  if (verdict.isNewFinding() && checkContext.baseline) {
    CheckContext baselineContext =
        checkContext.withTarget(*checkContext.baseline);
    expectation.budget =
        checkIsolated(baselineContext, program, CheckMode::Quick).allocations;
  }
  return expectation;
}

/// Returns `text` without its leading comments.
StringRef dropHeader(StringRef text) {
  while (text.starts_with("//"))
    text = text.split('\n').second;
  return text;
}

/// Fails unless `campaign` has tested the target and baseline of `session`. On
/// any other, its findings would be recorded as passing.
Error verifySameCompilers(const CampaignDirectory &campaign,
                          const Session &session) {
  TestedConfiguration current = session.describeConfiguration({});
  auto isCurrent = [&](const TestedConfiguration &tested) {
    return tested.target.hasSameCommand(current.target) &&
           (!tested.baseline ||
            (current.baseline &&
             tested.baseline->hasSameCommand(*current.baseline)));
  };
  ArrayRef<TestedConfiguration> history = campaign.summary.tested;
  if (history.empty() || any_of(history, isCurrent))
    return Error::success();
  const TestedConfiguration &tested = history.back();
  return createStringError(
      formatv("{0}: it tested {1}{2}; give the same target options, or name "
              "directories of its findings/",
              campaign.path, tested.target.str(),
              tested.baseline ? " against " + tested.baseline->str() : ""));
}

/// Implements `corpus add`.
class CorpusWriter {
public:
  /// Adds `path`: a program, the directory of a finding, or a campaign.
  ExitStatus addPath(std::string path) {
    if (sys::path::filename(path) == "finding.json")
      path = sys::path::parent_path(path).str();
    if (!sys::fs::is_directory(path))
      return addFile(path, name.value_or(sys::path::stem(path).str()), nullptr);
    if (sys::fs::exists(path + "/summary.json"))
      return addCampaign(path);
    Expected<Finding> finding = readFinding(path);
    if (!finding)
      return reportError(finding.takeError());
    return addFile(path + "/reduced.mlir", name.value_or(finding->id),
                   &*finding);
  }

  Session session;
  std::string directory = kDefaultCorpus;
  std::optional<std::string> name;
  StringList upstreamLinks;

private:
  /// Returns the path of the test case at `index` among those named `stem`:
  /// NAME, NAME-2 and so on.
  std::string getCasePath(StringRef stem, size_t index) const {
    return formatv("{0}/{1}{2}.mlir", directory, stem,
                   index == 0 ? "" : "-" + std::to_string(index + 1));
  }

  /// Adds a test case for each pipeline of the program at `path`.
  ExitStatus addFile(const std::string &path, StringRef stem,
                     const Finding *finding) {
    SourceFile file = session.readPrograms(path);
    Expected<std::vector<CheckedProgram>> results =
        checkFile(session, file, finding);
    if (!results)
      return reportError(results.takeError());
    Expected<std::string> header =
        formatHeader(file, upstreamLinks,
                     finding ? readDescription("// " + finding->title) : "");
    if (!header)
      return reportError(header.takeError());
    ExitStatus status = kDone;
    for (auto [index, checked] : enumerate(*results))
      status = combineExitStatuses(
          status, writeTestCase(path, checked, finding, *header,
                                getCasePath(stem, index)));
    return status;
  }

  /// Writes `checked`, which was read from `path`, to `destination`.
  ExitStatus writeTestCase(StringRef path, CheckedProgram &checked,
                           const Finding *finding, const std::string &header,
                           const std::string &destination) {
    if (sys::fs::exists(destination))
      return reportError(destination + ": it exists; choose another --name");
    const Verdict &verdict = selectVerdict(checked.verdicts);
    if (!is_contained(
            {VerdictKind::Ok, VerdictKind::Finding, VerdictKind::Refused},
            verdict.verdictKind))
      return reportInconclusive(path, verdict);
    Expectation expectation = makeExpectation(
        session.getCheckContext(), checked, finding && finding->isFlaky());
    checked.program.pipeline = checked.unresolvedPipeline;
    if (Error error = createDirectory(sys::path::parent_path(destination)))
      return reportError(std::move(error));
    if (Error error =
            writeFile(destination,
                      writeExpectations(header + printTestCase(checked.program),
                                        expectation)))
      return reportError(std::move(error));
    outs() << destination << ": "
           << (finding && !verdict.isFinding() ? "no longer fails: " : "")
           << compareWithExpectation(expectation, verdict).detail << '\n';
    return kDone;
  }

  /// Returns the text of each test case in the corpus, by its path.
  Expected<std::map<std::string, std::string>> readCorpus() const {
    std::map<std::string, std::string> texts;
    if (!sys::fs::exists(directory))
      return texts;
    Expected<StringList> paths = findPrograms(directory);
    if (!paths)
      return paths.takeError();
    for (const std::string &path : *paths)
      if (Error error = readFile(path).moveInto(texts[path]))
        return error;
    return texts;
  }

  /// Adds `finding` of `campaign`, unless a test case has its program, under
  /// any name, or has its ID and records its failure.
  ExitStatus addFinding(const CampaignDirectory &campaign,
                        const Finding &finding,
                        const std::map<std::string, std::string> &corpus) {
    std::string id = finding.id;
    for (const auto &[path, text] : corpus) {
      bool hasSameProgram = dropHeader(text) == dropHeader(finding.reduced);
      if (!hasSameProgram && sys::path::stem(path) != id)
        continue;
      Expected<Expectation> expectation = readExpectation(path, text);
      if (!expectation)
        return reportError(expectation.takeError());
      bool isKnown = isRecorded(finding.verdict, expectation->failures);
      if (!hasSameProgram && !isKnown)
        continue;
      outs() << path << ": already has " << id
             << (isKnown ? "\n"
                         : ", but not as a known failure; if it fails, record "
                           "that with `corpus update --mark-failures`\n");
      return kDone;
    }
    size_t index = 0;
    while (sys::fs::exists(getCasePath(id, index)))
      ++index;
    return addFile(campaign.getFindingPath(id) + "/reduced.mlir",
                   sys::path::stem(getCasePath(id, index)), &finding);
  }

  ExitStatus addCampaign(const std::string &path) {
    if (name || !upstreamLinks.empty() || session.pipeline)
      return reportError(path + ": '--name', '--upstream' and '--pipeline' do "
                                "not apply to a whole campaign; name a "
                                "directory of its findings/");
    ExitStatus status = kDone;
    Expected<CampaignDirectory> campaign = CampaignDirectory::open(
        path, [&](Error error) { status = reportError(std::move(error)); });
    if (Error error = campaign ? verifySameCompilers(*campaign, session)
                               : campaign.takeError())
      return reportError(std::move(error));
    Expected<std::map<std::string, std::string>> corpus = readCorpus();
    if (!corpus)
      return reportError(corpus.takeError());
    sortBySeverity(campaign->findings);
    for (const Finding &finding : campaign->findings)
      status =
          combineExitStatuses(status, addFinding(*campaign, finding, *corpus));
    if (campaign->findings.empty())
      outs() << path << ": no findings\n";
    if (campaign->summary.pending > 0)
      WithColor::warning(errs(), "bufsmith")
          << path << ": failures that await reduction are not added: "
          << campaign->summary.pending << "; `fuzz --runs 0` reduces them\n";
    return status;
  }
};

} // namespace

ExitStatus addToCorpus(const StringList &arguments) {
  CommandLine commandLine(
      "corpus add FILE|FINDING|CAMPAIGN... [OPTIONS]",
      "Adds programs, the directories of findings, or all findings of a "
      "campaign as cases. One that fails is a known failure.",
      "corpus add bufsmith-out/findings/crash-0123456789 --name "
      "empty-loop");
  StringList paths;
  CorpusWriter writer;
  commandLine.addOperands(paths, 1);
  commandLine.addOption("out", "DIR", writer.directory,
                        "The directory to add to (default corpus)");
  commandLine.addOption("name", "NAME", writer.name,
                        "The new file's name, without .mlir");
  commandLine.addOption("upstream", "URL", writer.upstreamLinks,
                        "A link to the bug's report or fix");
  writer.session.addSeedOption(commandLine,
                               "Make up missing arguments from this");
  writer.session.addTargetOptions(commandLine);
  if (std::optional<ExitStatus> status =
          writer.session.parseAndSetUp(commandLine, arguments))
    return *status;
  for (const std::string &link : writer.upstreamLinks)
    if (Error error = verifyUpstreamLink(link))
      return reportError("--upstream: " + toString(std::move(error)));
  ExitStatus status = kDone;
  for (const std::string &path : paths)
    status = combineExitStatuses(status, writer.addPath(path));
  return status;
}

ExitStatus exportTestCase(const StringList &arguments) {
  CommandLine commandLine(
      "corpus export FILE [OPTIONS]",
      "Writes a case as a test that needs only mlir-opt and "
      "FileCheck.",
      "corpus export corpus/behaviours/linalg-fill.mlir -o fill.mlir");
  StringList paths;
  std::string output = "-";
  Session session;
  commandLine.addOperands(paths, 1, 1);
  commandLine.addOption("output,o", "FILE", output,
                        "Write here, not to standard output");
  session.addTargetOptions(commandLine);
  if (std::optional<ExitStatus> status =
          session.parseAndSetUp(commandLine, arguments))
    return *status;
  const std::string &path = paths.front();
  SourceFile file = session.readPrograms(path);
  Expected<std::vector<CheckedProgram>> results = checkFile(session, file);
  if (!results)
    return reportError(results.takeError());
  if (results->size() > 1)
    return reportError(formatv("{0}: it has {1} RUN lines to check, and a test "
                               "is exported for one; choose with --pipeline",
                               path, results->size()));
  const CheckedProgram *checked = &results->front();
  Expected<Expectation> expectation = readExpectation(path, file.text);
  if (!expectation)
    return reportError(expectation.takeError());
  ExpectationComparison comparison =
      compareWithExpectation(*expectation, checked->verdicts.front());
  if (comparison.change == Change::Inconclusive)
    return reportInconclusive(path, comparison.verdict);
  Expected<std::string> header = formatHeader(file);
  if (!header)
    return reportError(header.takeError());
  Expected<std::string> test =
      exportTest(session.getCheckContext(), checked->program,
                 checked->unresolvedPipeline, comparison.verdict, *header);
  if (Error error = test ? writeFile(output, *test)
                         : createFileError(path, test.takeError()))
    return reportError(std::move(error));
  return kDone;
}

} // namespace bufsmith
