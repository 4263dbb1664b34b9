// Starts an external program and waits for it.

#ifndef BUFSMITH_SUPPORT_CHILDPROCESS_H
#define BUFSMITH_SUPPORT_CHILDPROCESS_H

#include "support/Sandbox.h"

#include "llvm/Support/Error.h"

namespace bufsmith {

/// A running program. Destroying it kills the program.
class ChildProcess {
public:
  struct Options {
    /// The first argument is the program's path.
    std::vector<std::string> arguments;
    /// `NAME=value` entries, added to the environment of this process.
    std::vector<std::string> environment;
    /// The descriptors that become the program's standard input, output and
    /// error.
    std::array<int, 3> streams{};
    /// The process group to join; 0 creates a new one. The default is the group
    /// of this process.
    std::optional<pid_t> group;
  };

  /// Fails if the program cannot be run. A lack of processes, memory or
  /// descriptors is reported as a resource failure.
  static llvm::Expected<std::unique_ptr<ChildProcess>>
  start(const Options &options);
  ChildProcess(const ChildProcess &) = delete;
  ChildProcess &operator=(const ChildProcess &) = delete;
  ~ChildProcess();

  pid_t getId() const { return id; }
  bool hasEnded() const;
  void sendSignal(int signal) const;
  /// Waits for the program to exit, and returns its status or signal and its
  /// CPU time. A shell's exit status for a signal counts as that signal.
  ProcessResult wait();

private:
  explicit ChildProcess(pid_t id) : id(id) {}

  pid_t id;
  bool isReaped = false;
};

} // namespace bufsmith

#endif // BUFSMITH_SUPPORT_CHILDPROCESS_H
