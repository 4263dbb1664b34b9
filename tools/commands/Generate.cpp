#include "fuzz/sources/TestCaseGenerator.h"
#include "support/Files.h"
#include "tools/Commands.h"
#include "tools/Session.h"

using namespace llvm;

namespace bufsmith {

/// Writes `text` to `path`. The user chose the directory but not the file name,
/// so only a generated program is overwritten.
static Error writeProgram(const std::string &path, StringRef text) {
  std::optional<std::string> existingText = expectedToOptional(readFile(path));
  if (existingText && !existingText->contains(kPipelineAttr))
    return createStringError(path + ": it exists, and is no generated program");
  return writeFile(path, text);
}

ExitStatus runGenerateCommand(const StringList &arguments) {
  CommandLine commandLine(
      "generate [OPTIONS]",
      "Writes the programs that a campaign with this seed would "
      "check, each with its pipeline and inputs.",
      "generate --seed 7 --count 100 --out programs");
  uint64_t count = 1;
  std::optional<std::string> outputDirectory;
  Session session;
  session.addSeedOption(commandLine, "Picks the programs (default 0)");
  commandLine.addOption("count", "N", count, "How many (default 1)");
  session.addSizeOption(commandLine);
  commandLine.addOption(
      "out", "DIR", outputDirectory,
      "Write SEED-NUMBER.mlir files here, not to standard output");
  session.addTargetOptions(commandLine);
  if (std::optional<ExitStatus> status =
          session.parseAndSetUp(commandLine, arguments))
    return *status;
  if (outputDirectory)
    if (Error error = createDirectory(*outputDirectory))
      return reportError(std::move(error));

  uint64_t seed = session.seed.value_or(0);
  TestCaseGenerator generator(session.getCheckContext(),
                              session.getTestCaseOptions(seed));
  for (uint64_t index = 0; index < count; ++index) {
    std::string text = printTestCase(generator.generateTestCase(index));
    if (!outputDirectory)
      outs() << (index ? "\n// -----\n\n" : "") << text;
    else if (Error error = writeProgram(
                 formatv("{0}/{1}-{2:d6}.mlir", *outputDirectory, seed, index),
                 text))
      return reportError(std::move(error));
  }
  return kDone;
}

} // namespace bufsmith
