#include "fuzz/engines/Server.h"
#include "tools/CampaignInputs.h"
#include "tools/Commands.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/StringSaver.h"

#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;

namespace bufsmith {

ExitStatus runServeCommand(const StringList &arguments) {
  CommandLine commandLine(
      "serve [OPTIONS]",
      "Mutates and checks for bufsmith-libfuzzer and bufsmith-afl, "
      "which start it with the options in BUFSMITH_OPTIONS.",
      "serve --known corpus");
  StringList knownPaths;
  Session session;
  addKnownOption(commandLine, knownPaths);
  session.addSizeOption(commandLine);
  session.addTargetOptions(commandLine);
  BumpPtrAllocator allocator;
  StringSaver saver(allocator);
  SmallVector<const char *> tokens;
  cl::TokenizeGNUCommandLine(
      sys::Process::GetEnv("BUFSMITH_OPTIONS").value_or(""), saver, tokens);
  StringList options = arguments;
  append_range(options, tokens);
  if (std::optional<ExitStatus> status =
          session.parseAndSetUp(commandLine, options))
    return *status;
  if (struct stat input{};
      fstat(STDIN_FILENO, &input) < 0 || !S_ISSOCK(input.st_mode))
    return reportError("only a fuzz target can start this command");

  Expected<std::vector<KnownTestCase>> known =
      readKnownTestCases(session, knownPaths);
  if (!known)
    return reportError(known.takeError());
  TestCaseGenerator generator(session.getCheckContext(),
                              session.getTestCaseOptions(0));
  Error error = serveEngine(session.getCheckContext(), generator, STDIN_FILENO,
                            *known, session.getCheckCommand());
  return error ? reportError(std::move(error)) : kDone;
}

} // namespace bufsmith
