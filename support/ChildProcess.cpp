#include "support/ChildProcess.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Errno.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace bufsmith {

/// A shell exits with this plus the signal number if a signal killed its
/// command.
constexpr int kShellSignalBase = 128;

static SmallVector<char *> getCStrings(ArrayRef<std::string> strings) {
  return map_to_vector(strings, [](const std::string &string) {
    return const_cast<char *>(string.c_str());
  });
}

Expected<std::unique_ptr<ChildProcess>>
ChildProcess::start(const Options &options) {
  SmallVector<char *> argv = getCStrings(options.arguments);
  argv.push_back(nullptr);
  SmallVector<char *> envp = getCStrings(options.environment);
  for (char **entry = environ; *entry; ++entry)
    // Of two entries for one name, a shell would take the last.
    if (none_of(options.environment, [&](StringRef added) {
          return added.split('=').first == StringRef(*entry).split('=').first;
        }))
      envp.push_back(*entry);
  envp.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (auto [targetDescriptor, descriptor] : enumerate(options.streams))
    posix_spawn_file_actions_adddup2(&actions, descriptor,
                                     static_cast<int>(targetDescriptor));
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (options.group) {
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    posix_spawnattr_setpgroup(&attributes, *options.group);
  }
  pid_t id = 0;
  int error = posix_spawn(&id, argv.front(), &actions, &attributes, argv.data(),
                          envp.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (is_contained({EAGAIN, EMFILE, ENFILE, ENOMEM}, error))
    reportResourceFailure("cannot start '" + options.arguments.front() +
                          "': " + sys::StrError(error));
  if (error)
    return createStringError(sys::StrError(error));
  return std::unique_ptr<ChildProcess>(new ChildProcess(id));
}

ChildProcess::~ChildProcess() {
  sendSignal(SIGKILL);
  wait();
}

bool ChildProcess::hasEnded() const {
  siginfo_t info{};
  return isReaped ||
         waitid(P_PID, id, &info, WEXITED | WNOHANG | WNOWAIT) < 0 ||
         info.si_pid != 0;
}

void ChildProcess::sendSignal(int signal) const {
  if (!isReaped)
    kill(id, signal);
}

ProcessResult ChildProcess::wait() {
  if (std::exchange(isReaped, true))
    return {};
  int status = 0;
  rusage usage{};
  sys::RetryAfterSignal(-1, wait4, id, &status, 0, &usage);
  ProcessResult result{.status = WEXITSTATUS(status),
                       .cpuTime = getCpuTime(usage)};
  int signal =
      WIFSIGNALED(status) ? WTERMSIG(status) : result.status - kShellSignalBase;
  if (signal > 0 && signal < NSIG) {
    result.cause =
        signal == SIGKILL ? ProcessResult::Killed : ProcessResult::Crashed;
    result.signal = signal;
    result.status = kShellSignalBase + signal;
  }
  return result;
}

} // namespace bufsmith
