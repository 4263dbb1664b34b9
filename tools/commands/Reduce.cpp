#include "reducers/Reducer.h"
#include "support/Files.h"
#include "tools/Commands.h"
#include "tools/Session.h"
#include "triage/Triage.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace bufsmith {

ExitStatus runReduceCommand(const StringList &arguments) {
  CommandLine commandLine(
      "reduce FILE [OPTIONS]",
      "Shrinks a failing program and its pipeline, keeping it "
      "valid, defined and failing in the same way.",
      "reduce big.mlir -o small.mlir");
  StringList files;
  std::optional<std::string> outputPath;
  std::optional<std::string> script;
  Session session;
  commandLine.addOperands(files, 1, 1);
  commandLine.addOption(
      "output,o", "FILE", outputPath,
      "Keep the best result so far here (default: print it at the end)");
  commandLine.addOption(
      "test", "SCRIPT", script,
      "Keep what this exits with 0 on, when given a program's file");
  session.addSeedOption(commandLine, "Make up missing arguments from this");
  session.addTargetOptions(commandLine);
  if (std::optional<ExitStatus> status =
          session.parseAndSetUp(commandLine, arguments))
    return *status;
  Expected<TestCase> program = session.readOneTestCase(files.front());
  if (!program)
    return reportError(program.takeError());

  std::string bestText = printTestCase(*program);
  ReduceOptions options;
  Verdict failure;
  if (script) {
    if (!sys::fs::can_execute(*script))
      return reportError("--test: '" + *script + "' is not an executable file");
    options.test = [&](StringRef text) {
      return runOnText(*script, text).status == 0;
    };
  } else {
    failure = confirmFailure(session.getCheckContext(), *program);
  }
  if (script ? !options.test(bestText) : !failure.isFinding()) {
    reportError(files.front() + ": there is nothing to reduce: " +
                (script ? "the test does not exit with 0 on it"
                        : "the verdict is " + getName(failure.verdictKind) +
                              (failure.message.empty() ? "" : ": ") +
                              failure.message)
                    .str());
    return kInconclusive;
  }

  if (outputPath == "-")
    outputPath.reset();
  Error writeError =
      outputPath ? writeFile(*outputPath, bestText) : Error::success();
  if (writeError)
    return reportError(std::move(writeError));
  options.onProgress = [&](StringRef text, StringRef rewrite) {
    if (errs().is_displayed())
      errs() << formatv("{0,6} lines after {1}\n", text.count('\n'), rewrite);
    bestText = text;
    if (outputPath && !writeError)
      writeError = writeFile(*outputPath, bestText);
  };
  TestCase reduced =
      reduceTestCase(session.getCheckContext(), *program, failure, options);
  errs() << formatv("Reduced from {0} ops to {1}\n", countOps(*program->module),
                    countOps(*reduced.module));
  if (!outputPath || writeError)
    outs() << bestText;
  return writeError ? reportError(std::move(writeError)) : kDone;
}

} // namespace bufsmith
