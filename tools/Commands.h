// The entry points of the commands. Each takes the arguments after the
// command's name and returns the exit status.

#ifndef BUFSMITH_TOOLS_COMMANDS_H
#define BUFSMITH_TOOLS_COMMANDS_H

#include "tools/CommandLine.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace bufsmith {

inline constexpr const char *kDefaultCampaign = "bufsmith-out";
inline constexpr const char *kDefaultCorpus = "corpus";

struct Command {
  llvm::StringLiteral name;
  llvm::StringLiteral summary;
  ExitStatus (*run)(const StringList &);
};

/// Runs the one of `commands` that the first of `arguments` names, or prints
/// the list of `commands`.
ExitStatus dispatchCommand(llvm::StringRef prefix, llvm::StringRef summary,
                           llvm::StringRef example,
                           llvm::ArrayRef<Command> commands,
                           const StringList &arguments);

ExitStatus runCommand(const StringList &arguments);

ExitStatus runBenchCommand(const StringList &arguments);
ExitStatus runCheckCommand(const StringList &arguments);
ExitStatus runCorpusCommand(const StringList &arguments);
ExitStatus runCoverageCommand(const StringList &arguments);
ExitStatus runFuzzCommand(const StringList &arguments);
ExitStatus runGenerateCommand(const StringList &arguments);
ExitStatus runMergeCommand(const StringList &arguments);
ExitStatus runReduceCommand(const StringList &arguments);
ExitStatus runReportCommand(const StringList &arguments);
ExitStatus runProgramCommand(const StringList &arguments);
ExitStatus runServeCommand(const StringList &arguments);
ExitStatus runTriageCommand(const StringList &arguments);

/// The subcommands of `corpus`.
ExitStatus addToCorpus(const StringList &arguments);
ExitStatus exportTestCase(const StringList &arguments);
ExitStatus runCorpus(const StringList &arguments);
ExitStatus updateCorpus(const StringList &arguments);

} // namespace bufsmith

#endif // BUFSMITH_TOOLS_COMMANDS_H
