#include "oracles/native/NativeOracle.h"
#include "reports/Descriptions.h"
#include "reports/Diagnostics.h"
#include "tools/Commands.h"
#include "tools/ParallelFiles.h"
#include "tools/Session.h"
#include "triage/FreshProcessRunner.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace bufsmith {

static void printJSON(const SourceFile &file, const Chunk &chunk,
                      const Verdict &verdict,
                      const std::optional<NativeStatus> &native) {
  json::Value value = toJSON(verdict);
  json::Object &object = *value.getAsObject();
  object["file"] = toValidUTF8(file.name);
  object["line"] = chunk.line;
  if (chunk.program)
    object["pipeline"] = toValidUTF8(printPipeline(chunk.program->pipeline));
  if (native)
    object["native"] = toValidUTF8(native->str());
  outs() << value << '\n';
}

static void printText(const SourceFile &file, const Chunk &chunk,
                      Verdict verdict) {
  std::string pipeline = printPipeline(chunk.program->pipeline);
  if (verdict.verdictKind != VerdictKind::Ok) {
    verdict.notes.push_back(
        {.text = (chunk.otherPipelines.empty() ? "with the pipeline "
                                               : "with the RUN line for ") +
                 pipeline});
    return printDiagnostics(outs(), verdict, file.name, file.text);
  }
  outs() << file.name;
  if (file.chunks.size() > 1)
    outs() << ':' << chunk.line;
  outs() << ": ok";
  if (verdict.allocations)
    outs() << formatv(" (allocations: {0}, copies: {1})",
                      verdict.allocations->count, verdict.allocations->copies);
  if (size_t runs = chunk.program->invocations.size(); runs > 1)
    outs() << " in " << runs << " runs";
  outs() << (verdict.message.empty() ? "" : "; ") << verdict.message;
  outs() << "; pipeline: " << pipeline;
  for (const Pipeline &other : chunk.otherPipelines)
    outs() << " and " << printPipeline(other);
  outs() << '\n';
}

/// A disagreement leaves every verdict on the program in doubt.
static ExitStatus reportNative(const SourceFile &file, const Chunk &chunk,
                               const NativeStatus &native, bool asJSON) {
  bool disagrees = native.result == NativeStatus::Disagrees;
  std::string text =
      formatv("{0}:{1}: native: {2}", file.name, chunk.line, native.str());
  if (disagrees) {
    outs().flush();
    reportError(text);
  } else if (!asJSON) {
    outs() << text << '\n';
  }
  return disagrees ? kInconclusive : kDone;
}

static Verdict checkChunk(Session &session, const SourceFile &file,
                          const Chunk &chunk) {
  const TestCase &program = *chunk.program;
  Verdict verdict =
      checkIsolated(session.getCheckContext(), program, CheckMode::Thorough);
  if (!verdict.isFindingOf(FailureKind::Crash) ||
      session.getCheckContext().baseline)
    return verdict;
  CheckCommand check = session.getCheckCommand();
  check.push_back("--pipeline=" + printPipeline(program.pipeline));
  if (session.schedulePath)
    check.push_back("--schedule=" + *session.schedulePath);
  return recheckCrashOnOtherHeap(check, file.getChunkText(chunk),
                                 std::move(verdict));
}

ExitStatus runCheckCommand(const StringList &arguments) {
  CommandLine line("check FILE|DIR... [OPTIONS]",
                   "Runs programs before and after a pipeline, and compares.",
                   "check tests/ --pipeline "
                   "'one-shot-bufferize{bufferize-function-boundaries}'");
  StringList paths;
  std::optional<std::string> twinPath;
  bool asJSON = false;
  bool runsNatively = false;
  uint64_t jobCount = hardware_concurrency().compute_thread_count();
  Session session;
  line.addOperands(paths, 1);
  line.addFlag("json", asJSON, "Print one line of JSON for each program");
  line.addFlag("native", runsNatively,
               "Also run the output as machine code, and compare");
  line.addOption("twin", "FILE", twinPath,
                 "An equivalent program that must allocate equally often");
  session.addEntryOption(line);
  line.addOption("jobs", "N", jobCount,
                 "Files to check at a time (default: one for each core)");
  session.addSeedOption(line, "Make up missing arguments from this");
  session.addTargetOptions(line);
  if (std::optional<ExitStatus> status = session.parseAndSetUp(line, arguments))
    return *status;
  if (jobCount == 0)
    return reportError("option '--jobs' takes a positive number");

  TestCase twin;
  if (twinPath)
    if (Error error = session.readOneTestCase(*twinPath).moveInto(twin))
      return reportError(std::move(error));

  std::optional<NativeOracle> nativeOracle;
  if (runsNatively)
    nativeOracle.emplace(session.getCheckContext());

  auto checkFile = [&](StringRef name) {
    FileOutcome outcome;
    auto &[status, counts] = outcome;
    SourceFile file = session.readTestCases(name);
    // An error in a RUN line applies to each chunk.
    StringSet<> reportedErrors;
    for (Chunk &chunk : file.chunks) {
      Verdict verdict{.verdictKind = VerdictKind::InvalidInput,
                      .message = chunk.error};
      if (chunk.program) {
        if (twin.module)
          chunk.program->twin = twin.module->clone();
        verdict = checkChunk(session, file, chunk);
      } else if (reportedErrors.insert(chunk.error).second) {
        reportError(chunk.error);
      }
      std::optional<NativeStatus> native;
      if (chunk.program && nativeOracle)
        native = nativeOracle->checkNatively(*chunk.program, verdict);
      if (asJSON)
        printJSON(file, chunk, verdict, native);
      else if (chunk.program)
        printText(file, chunk, verdict);
      status = combineExitStatuses(status, getExitStatus(verdict));
      ++counts[to_underlying(verdict.verdictKind)];
      if (native)
        status = combineExitStatuses(
            status, reportNative(file, chunk, *native, asJSON));
    }
    return outcome;
  };
  FileOutcome total;
  StringList files = expandDirectories(paths, total.status);
  total.add(processInParallel(files, jobCount, checkFile));
  outs().flush();
  if (!asJSON && sum_of(total.counts) > 1)
    errs() << sum_of(total.counts)
           << " programs: " << describeVerdicts(total.counts) << '\n';
  return total.status;
}

} // namespace bufsmith
