#include "support/Sandbox.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/WithColor.h"

#include <array>
#include <atomic>
#include <csignal>
#include <execinfo.h>
#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace bufsmith {

/// Written by the child and its signal handlers, read by the parent.
struct Sandbox::SharedState {
  ResourceLimits limits;
  int64_t initialBytes = 0;
  std::array<char, 128> pass{};
  std::atomic<bool> inCompiler = false;
  Seconds passStart{0};
  int passTicks = 0;
  int64_t bytesBeforePass = 0;
  Seconds compilerTime{0};
  Seconds delegatedTime{0};
  Seconds serverTime{0};
  std::optional<uint64_t> item;
  bool finished = false;
  ProcessResult::Cause cause = ProcessResult::Crashed;
  int signal = 0;
  uintptr_t stackTop = 0;
  bool overflowedStack = false;
  std::array<void *, 256> frames{};
  /// The cause given to `reportResourceFailure`, if it was called.
  std::array<char, 1024> resourceFailure{};
};

/// The shared state of the sandbox that this process runs in, or null outside a
/// sandbox.
static Sandbox::SharedState *currentSandbox = nullptr;

constexpr std::chrono::microseconds kTimerInterval{20'000};

void reportResourceFailure(const Twine &cause) {
  constexpr int kResourceFailureStatus = 2;
  SmallString<1024> buffer;
  StringRef text = cause.toStringRef(buffer);
  if (currentSandbox) {
    llvm::copy(text.take_front(currentSandbox->resourceFailure.size() - 1),
               currentSandbox->resourceFailure.begin());
  } else {
    outs().flush();
    WithColor::error(errs(), "bufsmith") << text << '\n';
  }
  _exit(kResourceFailureStatus);
}

/// Reports a resource failure unless the process can still map as much memory
/// as one pass may use.
static void requireAvailableMemory() {
  size_t bytes = ResourceLimits().bytes;
  void *memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED)
    reportResourceFailure("cannot allocate memory");
  munmap(memory, bytes);
}

void installAllocationFailureHandlers() {
  std::set_new_handler([] {
    requireAvailableMemory();
    std::set_new_handler(nullptr);
  });
  install_bad_alloc_error_handler([](void *, const char *reason, bool) {
    requireAvailableMemory();
    errs() << "LLVM ERROR: out of memory\n" << reason << '\n';
    std::abort();
  });
}

static int checkSystemCall(int result, const char *call) {
  if (result < 0)
    reportResourceFailure(Twine(call) + " failed: " + std::strerror(errno));
  return result;
}

void *mapShared(size_t bytes) {
  void *memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  checkSystemCall(memory == MAP_FAILED ? -1 : 0, "mmap");
  return memory;
}

void unmapShared(void *memory, size_t bytes) { munmap(memory, bytes); }

Seconds getThreadCpuTime() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds(now.tv_sec) +
         std::chrono::nanoseconds(now.tv_nsec);
}

Seconds getCpuTime(const rusage &usage) {
  Seconds sum{0};
  for (const timeval &time : {usage.ru_utime, usage.ru_stime})
    sum += std::chrono::seconds(time.tv_sec) +
           std::chrono::microseconds(time.tv_usec);
  return sum;
}

static int64_t getPeakBytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return int64_t{usage.ru_maxrss} * 1024;
}

CompilerScope::CompilerScope(StringRef pass, bool isCharged)
    : isCharged(isCharged) {
  if (!currentSandbox)
    return;
  pass = pass.take_front(currentSandbox->pass.size() - 1);
  *llvm::copy(pass, currentSandbox->pass.begin()) = '\0';
  currentSandbox->passStart = getThreadCpuTime();
  currentSandbox->passTicks = 0;
  currentSandbox->inCompiler = true;
}

CompilerScope::~CompilerScope() {
  if (!currentSandbox)
    return;
  currentSandbox->inCompiler = false;
  if (isCharged)
    currentSandbox->compilerTime +=
        getThreadCpuTime() - currentSandbox->passStart;
}

bool CompilerScope::isInPass() {
  return currentSandbox && currentSandbox->inCompiler &&
         currentSandbox->pass.front();
}

void Sandbox::markItem(uint64_t item) { currentSandbox->item = item; }

ResourceLimits Sandbox::getLimits() {
  return currentSandbox ? currentSandbox->limits : ResourceLimits();
}

Seconds Sandbox::getCompilerTime() { return currentSandbox->compilerTime; }

void Sandbox::chargeCompiler(Seconds time) {
  if (!currentSandbox)
    return;
  currentSandbox->compilerTime += time;
  currentSandbox->delegatedTime += time;
}

void Sandbox::chargeServer(Seconds time) {
  chargeCompiler(time);
  if (currentSandbox)
    currentSandbox->serverTime += time;
}

[[noreturn]] static void exitWithCause(ProcessResult::Cause cause, int signal) {
  currentSandbox->cause = cause;
  currentSandbox->signal = signal;
  if (currentSandbox->inCompiler)
    currentSandbox->compilerTime +=
        getThreadCpuTime() - currentSandbox->passStart;
  backtrace(currentSandbox->frames.data(), currentSandbox->frames.size());
  _exit(1);
}

static void handleTimerTick(int signal) {
  if (!CompilerScope::isInPass() &&
      getPeakBytes() - currentSandbox->initialBytes > kMaxNonCompilerBytes)
    exitWithCause(ProcessResult::OutOfMemory, signal);
  if (!currentSandbox->inCompiler)
    return;
  const ResourceLimits &limits = currentSandbox->limits;
  // Memory that the interpreter allocated earlier is not charged to the pass.
  if (currentSandbox->passTicks == 0)
    currentSandbox->bytesBeforePass = getPeakBytes();
  if (getPeakBytes() - currentSandbox->bytesBeforePass > limits.bytes)
    exitWithCause(ProcessResult::OutOfMemory, signal);
  if (getThreadCpuTime() - currentSandbox->passStart > limits.time ||
      ++currentSandbox->passTicks * kTimerInterval > limits.getWallTimeLimit())
    exitWithCause(ProcessResult::TimedOut, signal);
}

static bool areTrapsHandled = false;

void Sandbox::handleTraps(const struct sigaction &action) {
  sigaction(SIGTRAP, &action, nullptr);
  areTrapsHandled = true;
}

static void installHandlers() {
  // After a stack overflow, a handler needs an alternate stack.
  static std::array<char, 1 << 18> signalStack;
  stack_t stack{.ss_sp = signalStack.data(), .ss_size = signalStack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND | SA_SIGINFO);
  action.sa_sigaction = [](int signal, siginfo_t *info, void *) {
    // Nothing else is mapped this close below the stack.
    uintptr_t depth =
        currentSandbox->stackTop - reinterpret_cast<uintptr_t>(info->si_addr);
    currentSandbox->overflowedStack =
        signal == SIGSEGV && depth < (uintptr_t{100} << 20);
    exitWithCause(ProcessResult::Crashed, signal);
  };
  for (int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
    if (signal != SIGTRAP || !areTrapsHandled)
      sigaction(signal, &action, nullptr);
  action.sa_flags = SA_ONSTACK | SA_RESTART;
  action.sa_handler = handleTimerTick;
  sigaction(SIGALRM, &action, nullptr);
  action.sa_handler = SIG_IGN;
  for (int signal : {SIGINT, SIGTERM, SIGHUP})
    sigaction(signal, &action, nullptr);
  timeval tick{.tv_usec = kTimerInterval.count()};
  itimerval timer{tick, tick};
  setitimer(ITIMER_REAL, &timer, nullptr);
  rlimit noCore{};
  setrlimit(RLIMIT_CORE, &noCore);
}

Sandbox::Sandbox(const ResourceLimits &limits, Work work)
    : sharedState(makeShared<SharedState>()),
      replyFile(
          checkSystemCall(memfd_create("reply", MFD_CLOEXEC), "memfd_create")),
      logFile(
          checkSystemCall(memfd_create("log", MFD_CLOEXEC), "memfd_create")) {
  // The first backtrace loads a library, which a signal handler must not do.
  [[maybe_unused]] static int backtraceWarmup = [] {
    void *frame = nullptr;
    return backtrace(&frame, 1);
  }();
  std::array<int, 2> pipeEnds{};
  checkSystemCall(pipe2(pipeEnds.data(), O_CLOEXEC), "pipe");
  outs().flush();
  pid_t parent = getpid();
  process = checkSystemCall(fork(), "fork");
  if (process == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
      _exit(1);
    runChild(limits, work);
  }
  close(pipeEnds[1]);
  exitPipe = pipeEnds[0];
}

void Sandbox::runChild(const ResourceLimits &limits, Work work) {
  currentSandbox = sharedState.get();
  currentSandbox->limits = limits;
  currentSandbox->stackTop =
      reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  currentSandbox->initialBytes = getPeakBytes();
  dup2(logFile, STDOUT_FILENO);
  dup2(logFile, STDERR_FILENO);
  installHandlers();
  // A short-lived process gains nothing by returning memory to the system.
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  mallopt(M_TOP_PAD, 1 << 20);
  raw_fd_ostream reply(replyFile, /*shouldClose=*/false, /*unbuffered=*/true);
  work(reply);
  currentSandbox->finished = true;
  _exit(0);
}

Sandbox::~Sandbox() {
  if (process > 0) {
    kill();
    wait();
  }
  for (int descriptor : {replyFile, logFile, exitPipe})
    close(descriptor);
}

void Sandbox::kill() const { ::kill(process, SIGKILL); }

std::string readFileTail(int descriptor, off_t maxBytes) {
  off_t size = lseek(descriptor, 0, SEEK_END);
  std::string text(std::min(size, maxBytes), '\0');
  ssize_t bytesRead = pread(descriptor, text.data(), text.size(),
                            size - static_cast<off_t>(text.size()));
  text.resize(std::max<ssize_t>(bytesRead, 0));
  return text;
}

ProcessResult Sandbox::wait() {
  int status = 0;
  rusage usage{};
  sys::RetryAfterSignal(-1, wait4, std::exchange(process, 0), &status, 0,
                        &usage);
  if (sharedState->resourceFailure.front())
    reportResourceFailure(sharedState->resourceFailure.data());
  ProcessResult result{.cause = sharedState->finished ? ProcessResult::Finished
                                                      : sharedState->cause,
                       .signal = sharedState->signal,
                       .overflowedStack = sharedState->overflowedStack,
                       .item = sharedState->item,
                       .reply = readFileTail(replyFile, INT32_MAX),
                       .log = readFileTail(logFile, 2000),
                       .compilerTime = sharedState->compilerTime};
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
    result.cause = ProcessResult::Killed;
  if (sharedState->inCompiler)
    result.pass = sharedState->pass.data();
  result.frames.assign(sharedState->frames.begin(),
                       llvm::find(sharedState->frames, nullptr));
  result.delegatedTime = sharedState->delegatedTime;
  result.cpuTime = getCpuTime(usage) + sharedState->serverTime;
  if (currentSandbox)
    currentSandbox->serverTime += sharedState->serverTime;
  // The compiler time of a nested sandbox is also charged to the enclosing one.
  chargeCompiler(result.compilerTime);
  return result;
}

std::optional<size_t> Sandbox::waitForAny(ArrayRef<Sandbox *> sandboxes,
                                          Seconds timeout) {
  std::vector<pollfd> exitPipes;
  for (const Sandbox *sandbox : sandboxes)
    exitPipes.push_back({.fd = sandbox->exitPipe, .events = POLLIN});
  poll(exitPipes.data(), exitPipes.size(),
       static_cast<int>(timeout.count() * 1000));
  for (auto [index, entry] : llvm::enumerate(exitPipes))
    if (entry.revents)
      return index;
  return std::nullopt;
}

} // namespace bufsmith
