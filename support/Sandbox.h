// Crash isolation: work runs in a forked process, which reports to its parent
// how it terminated.

#ifndef BUFSMITH_SUPPORT_SANDBOX_H
#define BUFSMITH_SUPPORT_SANDBOX_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"

#include <chrono>
#include <csignal>
#include <memory>
#include <optional>
#include <string>
#include <sys/resource.h>
#include <vector>

namespace bufsmith {

using Seconds = std::chrono::duration<double>;
using Deadline = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

inline bool hasPassed(Deadline deadline) {
  return std::chrono::steady_clock::now() >= deadline;
}

/// Terminates the whole command with status 2 and the message `cause`, from any
/// depth of nested sandboxes. Use it when bufsmith itself cannot get a
/// resource, such as a process, memory or a temporary file; that must never
/// become a verdict.
[[noreturn]] void reportResourceFailure(const llvm::Twine &cause);

/// Makes a failed allocation a resource failure if the process is short of
/// memory. Otherwise the requested size is excessive, and the failure stays a
/// crash.
void installAllocationFailureHandlers();

/// Returns `bytes` of zeroed memory that forked processes share with their
/// parent.
void *mapShared(size_t bytes);
void unmapShared(void *memory, size_t bytes);

template <typename T>
std::shared_ptr<T> makeShared() {
  return {new (mapShared(sizeof(T))) T(),
          [](T *object) { unmapShared(object, sizeof(T)); }};
}

/// The resources that a sandbox may use while the compiler runs.
struct ResourceLimits {
  /// CPU time of one pass.
  Seconds time{10};
  /// Growth of the process's peak resident memory.
  int64_t bytes = int64_t{2} << 30;

  /// A pass that sleeps uses no CPU, so it also has a wall-clock limit, which
  /// is high because the machine may be busy.
  Seconds getWallTimeLimit() const { return 10 * time; }
};

struct ProcessResult {
  enum Cause : uint8_t { Finished, Crashed, TimedOut, OutOfMemory, Killed };

  Cause cause = Finished;
  /// The pass that was running; empty if bufsmith's own code was.
  std::string pass;
  /// The exit status of an external program, as a shell would report it.
  int status = 0;
  int signal = 0;
  /// After a stack overflow, `frames` is nondeterministic and may be empty.
  bool overflowedStack = false;
  /// The backtrace, innermost frame first. The addresses are also valid in the
  /// parent, since the child is a fork.
  std::vector<void *> frames;
  /// For an external program, the function names of the backtrace, in place of
  /// `frames`.
  std::vector<std::string> functions;
  /// The last value given to `Sandbox::markItem`.
  std::optional<uint64_t> item;
  /// The text that the work wrote to its reply stream, even if it then crashed.
  std::string reply;
  /// The tail of the process's standard output and error.
  std::string log;
  Seconds cpuTime{0};
  /// The part of `cpuTime` spent inside a `CompilerScope`.
  Seconds compilerTime{0};
  /// The part of `compilerTime` that other processes have spent.
  Seconds delegatedTime{0};
};

class Sandbox {
public:
  using Work = llvm::function_ref<void(llvm::raw_ostream &reply)>;

  /// Forks a child that runs `work`. The child is killed when this process
  /// exits, and ignores Ctrl-C, which this process handles.
  Sandbox(const ResourceLimits &limits, Work work);
  Sandbox(const Sandbox &) = delete;
  Sandbox &operator=(const Sandbox &) = delete;
  ~Sandbox();

  ProcessResult wait();
  void kill() const;
  /// Returns the index of one of `sandboxes` that has exited, or `std::nullopt`
  /// if none exits within `timeout`.
  static std::optional<size_t> waitForAny(llvm::ArrayRef<Sandbox *> sandboxes,
                                          Seconds timeout);
  /// In the child: records `item` as the current work item, for
  /// `ProcessResult::item`.
  static void markItem(uint64_t item);
  /// Returns the limits of the current sandbox, or the defaults outside a
  /// sandbox.
  static ResourceLimits getLimits();
  /// Adds `time`, spent by another process, to the compiler time of the current
  /// sandbox.
  static void chargeCompiler(Seconds time);
  /// Also adds `time` to `ProcessResult::cpuTime`, since a server is not a
  /// child of the sandbox.
  static void chargeServer(Seconds time);
  /// Returns the compiler time of the current sandbox so far.
  static Seconds getCompilerTime();

  /// Installs `action` for SIGTRAP in this process and in later sandboxes,
  /// which then do not treat that signal as a crash.
  static void handleTraps(const struct sigaction &action);

  struct SharedState;

private:
  [[noreturn]] void runChild(const ResourceLimits &limits, Work work);

  std::shared_ptr<SharedState> sharedState;
  int process = 0;
  int replyFile;
  int logFile;
  /// The read end of a pipe that is closed when the child exits.
  int exitPipe = -1;
};

/// The limit on a sandbox's memory growth while bufsmith's own code runs.
inline constexpr int64_t kMaxNonCompilerBytes = int64_t{4} << 30;

/// During this object's lifetime, the sandbox's `ResourceLimits` apply, and a
/// crash or hang of this process is attributed to `pass`, or to bufsmith if
/// `pass` is empty.
class CompilerScope {
public:
  /// The time counts as compiler time only if `isCharged`.
  explicit CompilerScope(llvm::StringRef pass, bool isCharged = true);
  CompilerScope(const CompilerScope &) = delete;
  CompilerScope &operator=(const CompilerScope &) = delete;
  ~CompilerScope();

  static bool isInPass();

private:
  bool isCharged;
};

/// Returns the CPU time of this thread.
Seconds getThreadCpuTime();
Seconds getCpuTime(const rusage &usage);

/// Returns the last `maxBytes` bytes of the open file `descriptor`.
std::string readFileTail(int descriptor, off_t maxBytes);

} // namespace bufsmith

#endif // BUFSMITH_SUPPORT_SANDBOX_H
