#include "oracles/checker/Diagnosis.h"
#include "reports/Diagnostics.h"
#include "tools/Commands.h"
#include "tools/Session.h"

using namespace llvm;

namespace bufsmith {

constexpr ResourceLimits kRunLimits{.time = Seconds(600),
                                    .bytes = kMaxNonCompilerBytes};

namespace {

struct RunFormat {
  bool asJSON = false;
  /// Omits the line of a function that returns nothing, so that the output is
  /// that of `mlir-runner`.
  bool omitsEmptyResults = false;
};

} // namespace

// NOLINTNEXTLINE(misc-use-internal-linkage): ADL must find `toJSON`.
struct RunReport {
  Verdict verdict;
  std::string output;

  static void visitFields(auto &self, auto &visit) {
    visit("verdict", self.verdict);
    visit("output", self.output);
  }
};

/// Returns the line of JSON for `function`. `fields` are its other members.
static std::string formatJSONLine(StringRef function, const Twine &fields,
                                  StringRef printedText) {
  std::string line = formatv("{{\"function\": {0}, {1}",
                             json::Value(toValidUTF8(function)), fields);
  if (!printedText.empty())
    line += formatv(", \"output\": {0}", json::Value(toValidUTF8(printedText)))
                .str();
  return line + "}\n";
}

static std::string formatFailure(StringRef function, const Verdict &verdict,
                                 StringRef printedText, RunFormat format) {
  if (!format.asJSON)
    return printedText.str();
  return formatJSONLine(function,
                        formatv("\"verdict\": {0}, \"message\": {1}",
                                encodeField(getName(verdict.verdictKind)),
                                encodeField(verdict.message)),
                        printedText);
}

static std::string formatResults(StringRef function, const RunResult &runResult,
                                 StringRef printedText, RunFormat format) {
  StringList results;
  for (const Observation &observation : runResult.observations)
    if (observation.kind == Observation::Result)
      results.push_back(toJSON(observation.data));
  if (format.asJSON)
    return formatJSONLine(
        function, "\"results\": [" + join(results, ", ") + "]", printedText);
  if (results.empty() && format.omitsEmptyResults)
    return printedText.str();
  bool endsLine = printedText.empty() || printedText.ends_with("\n");
  return formatv("{0}{1}@{2} -> ({3})\n", printedText, endsLine ? "" : "\n",
                 function, join(results, ", "));
}

/// Runs `invocation`, and writes what it prints and returns to standard output.
/// Returns an `ok` verdict, or the one that explains why there are no results.
static Verdict runInvocation(Semantics &semantics, const TestCase &program,
                             const Invocation &invocation, RunFormat format) {
  auto [exit, report] = runIsolated(kRunLimits, [&] -> RunReport {
    CompilerScope scope("");
    Program decoded(semantics, *program.module);
    RunResult runResult =
        runProgram(decoded, invocation, {.keepsPrintedText = true});
    std::string printedText =
        std::move(runResult.trace.printedText).value_or("");
    if (!runResult.fault)
      return {
          {},
          formatResults(invocation.function, runResult, printedText, format)};
    Verdict verdict = diagnoseSource(*runResult.fault);
    return {verdict,
            formatFailure(invocation.function, verdict, printedText, format)};
  });
  if (report) {
    outs() << report->output;
    return report->verdict;
  }
  Verdict failure =
      exit.cause == ProcessResult::TimedOut
          ? Verdict{.verdictKind = VerdictKind::Unsupported,
                    .message = formatv(
                        "running it takes more than the limit of {0:f0} s",
                        kRunLimits.time.count())}
          : diagnoseAbnormalExit(exit);
  outs() << formatFailure(invocation.function, failure, "", format);
  return failure;
}

static ExitStatus runEntryPoints(Semantics &semantics, const SourceFile &file,
                                 const TestCase &program, RunFormat format,
                                 bool allInputs) {
  if (program.invocations.empty()) {
    errs() << file.name << ": there is no public function to run\n";
    return kInconclusive;
  }
  ExitStatus status = kDone;
  StringRef previousFunction;
  for (const Invocation &invocation : program.invocations) {
    if (std::exchange(previousFunction, invocation.function) ==
            invocation.function &&
        !allInputs)
      continue;
    Verdict verdict = runInvocation(semantics, program, invocation, format);
    if (verdict.verdictKind == VerdictKind::Ok)
      continue;
    outs().flush();
    printDiagnostics(errs(), verdict, file.name, file.text);
    status = kInconclusive;
  }
  return status;
}

ExitStatus runProgramCommand(const StringList &arguments) {
  CommandLine commandLine(
      "run FILE [OPTIONS]",
      "Interprets each public function, on tensors or on buffers.",
      "run program.mlir --json");
  StringList files;
  bool asJSON = false;
  bool allInputs = false;
  Session session;
  commandLine.addOperands(files, 1, 1);
  commandLine.addFlag("json", asJSON,
                      "Print one line of JSON for each function");
  commandLine.addFlag("all-inputs", allInputs,
                      "Run each input, not only the first");
  session.addEntryOption(commandLine);
  session.addSeedOption(commandLine, "Make up missing arguments from this");
  session.addPluginOptions(commandLine);
  if (std::optional<ExitStatus> status =
          session.parseAndSetUp(commandLine, arguments))
    return *status;

  ExitStatus status = kDone;
  SourceFile file = session.readPrograms(files.front());
  for (const Chunk &chunk : file.chunks)
    status = combineExitStatuses(
        status, chunk.program
                    ? runEntryPoints(session.getCheckContext().semantics, file,
                                     *chunk.program,
                                     {asJSON, session.entryPoint.has_value()},
                                     allInputs)
                    : reportError(chunk.error));
  return status;
}

} // namespace bufsmith
