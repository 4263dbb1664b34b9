// Runs the commands of an issue draft, as its reader would.

#ifndef BUFSMITH_REPORTS_STOCKTOOLS_H
#define BUFSMITH_REPORTS_STOCKTOOLS_H

#include "reports/store/TestedConfiguration.h"

#include <map>

namespace bufsmith {

struct CommandOutput {
  /// The exit status, as a shell reports it.
  int status = 0;
  /// Whether the commands were killed for their use of time or memory.
  bool exceededLimits = false;
  std::string standardOutput;
  std::string standardError;

  /// Returns the signal that ended the commands, or 0.
  int getSignal() const { return status > 128 ? status - 128 : 0; }
};

/// Formats the version and build ID of `compiler` as Markdown.
std::string describeBuild(const CompilerIdentity &compiler);

class StockTools {
public:
  /// `compiler` is the target. The linked MLIR's tools are in `toolDirectory`;
  /// an external tool's own directory takes precedence.
  StockTools(const CompilerIdentity &compiler, llvm::StringRef toolDirectory);

  /// Runs the Bash script `commands` in a temporary directory that holds
  /// `files`, a map from name to contents.
  CommandOutput
  runCommands(llvm::StringRef commands,
              const std::map<std::string, std::string> &files = {}) const;

  /// The shell words that start the target, such as `mlir-opt`.
  std::string optCommand;
  /// The target's version, build type and build ID, as Markdown.
  std::string build;
  /// Whether `optCommand` can be run.
  bool isInstalled = false;

private:
  std::string searchPath;
};

} // namespace bufsmith

#endif // BUFSMITH_REPORTS_STOCKTOOLS_H
