#include "targets/OptTool.h"

#include "support/Subprocess.h"
#include "targets/server/CrashReport.h"

using namespace llvm;

namespace bufsmith {

/// Loading a debug build of a large tool is no pass's time.
constexpr Seconds kStartUpTime{0.5};

void readToolLog(StringRef log, OptResult &result) {
  size_t start = log.find("Pass Manager with ");
  // The tool dumps its pipeline only once it has parsed the input.
  if (start < log.find("error: ")) {
    auto [dump, rest] = log.drop_front(start).split("\n\n");
    result.pipeline = dump.split('\n').second;
    log = rest;
  }
  result.log = log;
}

static ProcessResult describeCrash(const ProcessResult &exit, StringRef log) {
  ProcessResult crash{.cause = exit.cause == ProcessResult::Finished
                                   ? ProcessResult::Crashed
                                   : exit.cause,
                      .signal = exit.signal};
  crash.functions = symbolizeCrash(parseObjectAddresses(log));
  if (crash.functions.empty())
    crash.functions = readStackDump(log);
  for (StringRef start : {"PLEASE submit a bug report", "Stack dump"})
    log = log.split(start).first;
  crash.log = getCrashMessage(log);
  return crash;
}

bool isDiagnosedFailure(int exitStatus, StringRef log) {
  // A wrapper may lose the status. A fatal error exits with the same one.
  return log.contains("error: ") ||
         (exitStatus == EXIT_FAILURE && !log.contains("LLVM ERROR"));
}

OptResult OptTool::run(StringRef text, const OptRequest &request) const {
  Subprocess process{
      .arguments = command,
      .environment = {"LLVM_SYMBOLIZER_PATH=" + getNullSymbolizerPath(),
                      "ASAN_OPTIONS=" + getSanitizerOptions()},
      .input = text.str(),
      .limits = Sandbox::getLimits()};
  process.limits.time += kStartUpTime;
  append_values(process.arguments,
                "--pass-pipeline=" + printPipeline(request.passes),
                "--dump-pass-pipeline", "--mlir-disable-threading",
                "--mlir-print-op-on-diagnostic=false");
  if (!request.printsCustomForm)
    append_values(process.arguments, "--mlir-print-op-generic",
                  "--mlir-print-debuginfo");
  if (!request.verifyEach)
    process.arguments.emplace_back("--verify-each=false");

  Expected<ProcessResult> exit = process.run();
  if (!exit)
    return {.log = "error: cannot run it: " + toString(exit.takeError())};
  OptResult result;
  readToolLog(exit->log, result);
  result.output = StringRef(exit->reply).trim();
  if (exit->cause != ProcessResult::Finished ||
      (result.output.empty() &&
       !isDiagnosedFailure(exit->status, result.log))) {
    result.output.clear();
    result.abnormalExit = describeCrash(*exit, result.log);
  }
  return result;
}

} // namespace bufsmith
