#include "tools/CampaignInputs.h"

#include "fuzz/sources/Mutator.h"
#include "reports/store/CampaignDirectory.h"
#include "tools/corpus/Expectation.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace bufsmith {

using ChunkVisitor =
    function_ref<Error(const SourceFile &, Chunk &, std::string location)>;

/// Calls `visit` for each chunk of each of `files`, including chunks that do
/// not parse.
static Error forEachChunk(Session &session, const StringList &files,
                          ChunkVisitor visit) {
  for (const std::string &path : files) {
    if (!sys::fs::exists(path))
      return createFileError(path, errnoAsErrorCode());
    SourceFile file = session.readPrograms(path);
    for (Chunk &chunk : file.chunks)
      if (Error error = visit(file, chunk,
                              file.chunks.size() > 1
                                  ? formatv("{0}:{1}", path, chunk.line).str()
                                  : path))
        return error;
  }
  return Error::success();
}

Expected<StringList> readSeeds(Session &session, TestCaseGenerator &generator,
                               const StringList &paths) {
  StringList seeds;
  auto addSeed = [&](const SourceFile &, Chunk &chunk,
                     const std::string &location) {
    if (!chunk.program) {
      WithColor::warning(errs(), "bufsmith") << chunk.error << '\n';
      return Error::success();
    }
    std::string text = printTestCase(*chunk.program);
    auto [exit, rejectionReason] =
        runIsolated(ResourceLimits(), [&]() -> std::string {
          Mutator mutator(session.getCheckContext(), generator);
          if (!mutator.parseSeed(text))
            return "the target rejects its pipeline";
          return mutator.loadSeed(text)
                     ? ""
                     : "it is undefined, or has an op that is not "
                       "modelled; `bufsmith run` says which";
        });
    if (rejectionReason == "")
      seeds.push_back(std::move(text));
    else
      WithColor::warning(errs(), "bufsmith")
          << location << ": not used as a seed: "
          << rejectionReason.value_or("running it " +
                                      describeAbnormalExit(exit))
          << '\n';
    return Error::success();
  };
  Expected<StringList> files = expandDirectories(paths);
  if (Error error =
          files ? forEachChunk(session, *files, addSeed) : files.takeError())
    return error;
  if (seeds.empty() && !paths.empty())
    return createStringError("--seeds: none of the programs can be used");
  return seeds;
}

void addKnownOption(CommandLine &commandLine, StringList &paths) {
  commandLine.addOption(
      "known", "DIR", paths,
      "A corpus or an earlier campaign, whose failures are not new");
}

/// Adds a test case to `known` for each pipeline of `chunk` that may fail.
static Error addKnownChunk(std::vector<KnownTestCase> &known, Session &session,
                           const SourceFile &file, Chunk &chunk,
                           const std::string &name) {
  if (!chunk.program)
    return createStringError(chunk.error);
  TestCase &program = *chunk.program;
  for (auto [index, pipeline] : enumerate(listPipelines(program, chunk))) {
    Expected<Expectation> expectation =
        readExpectation(file.name, file.text, index);
    if (!expectation)
      return expectation.takeError();
    const std::vector<RecordedFailure> &failures = expectation->failures;
    // A failure of a test case that is recorded as fixed is a new failure.
    if (failures.empty() && (expectation->budget || expectation->isRefused))
      continue;
    program.pipeline =
        pipeline.empty() ? session.getUnresolvedPipeline({}) : pipeline;
    known.push_back({.name = name,
                     .text = printTestCase(program),
                     .failures = failures,
                     .isFlaky = expectation->isFlaky});
  }
  return Error::success();
}

/// Adds the corpus test cases, plain programs and findings at or below `path`
/// to `known`.
static Error addKnownFiles(std::vector<KnownTestCase> &known, Session &session,
                           const std::string &path) {
  // An empty directory is no error: a nightly job starts with one.
  Expected<StringList> files = findPrograms(path);
  if (!files)
    return files.takeError();
  StringList programs;
  std::set<std::string> findingDirectories;
  for (const std::string &file : *files) {
    SmallString<128> directory = sys::path::parent_path(file);
    if (directory.empty())
      directory = ".";
    if (sys::fs::exists(file) && sys::fs::exists(directory + "/finding.json"))
      findingDirectories.insert(std::string(directory));
    else
      programs.push_back(file);
  }
  for (const std::string &directory : findingDirectories) {
    Expected<Finding> finding = readFinding(directory);
    if (!finding)
      return finding.takeError();
    known.push_back(makeKnownTestCase(*finding));
  }
  return forEachChunk(
      session, programs,
      [&](const SourceFile &file, Chunk &chunk, const std::string &name) {
        return addKnownChunk(known, session, file, chunk, name);
      });
}

Expected<std::vector<KnownTestCase>>
readKnownTestCases(Session &session, const StringList &paths) {
  std::vector<KnownTestCase> known;
  for (const std::string &path : paths) {
    if (!sys::fs::exists(path + "/summary.json")) {
      if (Error error = addKnownFiles(known, session, path))
        return error;
      continue;
    }
    Expected<CampaignDirectory> campaign = CampaignDirectory::open(path);
    if (!campaign)
      return campaign.takeError();
    transform(campaign->findings, std::back_inserter(known), makeKnownTestCase);
  }
  return known;
}

} // namespace bufsmith
