// Runs another program within a budget, and leaves no process of it behind.

#ifndef BUFSMITH_SUPPORT_SUBPROCESS_H
#define BUFSMITH_SUPPORT_SUBPROCESS_H

#include "support/Sandbox.h"

#include "llvm/Support/Error.h"

namespace bufsmith {

struct Subprocess {
  /// The first is the program's path.
  std::vector<std::string> arguments;
  /// `NAME=value`, added to our own environment.
  std::vector<std::string> environment;
  std::string input;
  /// Its time limit starts again whenever the program writes to standard
  /// output.
  ResourceLimits limits;

  /// The reply is the standard output and the log the whole standard error.
  /// Any exit status counts as finished, unless it is a shell's for a signal.
  /// The CPU time is charged to the sandbox that we are in.
  llvm::Expected<ProcessResult> run() const;
};

} // namespace bufsmith

#endif // BUFSMITH_SUPPORT_SUBPROCESS_H
