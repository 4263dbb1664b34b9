#include "tools/Commands.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace bufsmith {
namespace {

constexpr std::array kCommands{
    Command{"fuzz", "Run or resume a campaign", runFuzzCommand},
    Command{"generate", "Write generated programs", runGenerateCommand},
    Command{"run", "Interpret a program", runProgramCommand},
    Command{"check", "Check given programs", runCheckCommand},
    Command{"reduce", "Shrink a failing program", runReduceCommand},
    Command{"triage", "Check, reduce, group and store failing programs",
            runTriageCommand},
    Command{"report", "Render a campaign", runReportCommand},
    Command{"coverage", "List the code that a campaign never reached",
            runCoverageCommand},
    Command{"merge", "Join campaigns", runMergeCommand},
    Command{"corpus", "Keep the regression corpus", runCorpusCommand},
    Command{"bench", "Measure speed against the stock tools", runBenchCommand},
    Command{"serve", "Work for a fuzz target of libFuzzer or AFL++",
            runServeCommand},
};

} // namespace

ExitStatus dispatchCommand(StringRef prefix, StringRef summary,
                           StringRef example, ArrayRef<Command> commands,
                           const StringList &arguments) {
  StringRef name = arguments.empty() ? "" : StringRef(arguments.front());
  for (const Command &command : commands)
    if (command.name == name)
      return command.run({arguments.begin() + 1, arguments.end()});
  if (name == "help" && arguments.size() > 1) {
    StringList helpArguments(arguments.begin() + 1, arguments.end());
    helpArguments.emplace_back("--help");
    return dispatchCommand(prefix, summary, example, commands, helpArguments);
  }
  bool isHelp = name == "help" || name == "--help" || name == "-h";
  raw_ostream &os = isHelp ? outs() : errs();
  if (!isHelp && !name.empty())
    os << "bufsmith: error: unknown command '" << name << "'\n";
  os << formatv("Usage: {0} COMMAND [OPTIONS]\n\n{1}\n\nCommands:\n", prefix,
                summary);
  for (const Command &command : commands)
    os << formatv("  {0,-10}{1}\n", command.name, command.summary);
  os << formatv("\n'{0} COMMAND --help' lists a command's options.\n\n"
                "Example:\n  {0} {1}\n",
                prefix, example);
  return isHelp ? kDone : kBadInput;
}

ExitStatus runCommand(const StringList &arguments) {
  if (!arguments.empty() && arguments.front() == "--version") {
    outs() << "bufsmith " BUFSMITH_VERSION " (MLIR " LLVM_VERSION_STRING ")\n";
    return kDone;
  }
  return dispatchCommand(
      "bufsmith", "A fuzzer and differential tester for MLIR bufferization.",
      "fuzz --time 10m", kCommands, arguments);
}

} // namespace bufsmith
