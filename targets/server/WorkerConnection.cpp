#include "targets/server/WorkerConnection.h"

#include "targets/server/CrashReport.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

using namespace llvm;

namespace bufsmith {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kSampleInterval{20};

/// Applies a limits to each step of a worker. A request that is answered within
/// `kSampleInterval` costs no system call here.
class LimitMonitor {
public:
  LimitMonitor(const server::WorkerState &state, const ResourceLimits &limits)
      : state(state), limits(limits) {}

  /// `outputBytes` counts as memory of the worker.
  std::optional<ProcessResult::Cause>
  findExceededLimit(function_ref<int64_t()> outputBytes) {
    if (Clock::now() - lastSampleTime < kSampleInterval)
      return std::nullopt;
    lastSampleTime = Clock::now();
    Sample sample = takeSample();
    sample.bytes += outputBytes();
    if (!stepStart || stepStart->step != sample.step)
      stepStart = sample;
    if (sample.bytes - stepStart->bytes > limits.bytes)
      return ProcessResult::OutOfMemory;
    Seconds realTime = sample.realTime - stepStart->realTime;
    Seconds cpuTime = sample.cpuTime - stepStart->cpuTime;
    bool isTimeout =
        std::get<server::Phase>(sample.step) == server::Phase::Compiling
            ? cpuTime > limits.time || realTime > limits.getWallTimeLimit()
            : realTime > std::max(kServerTimeout, limits.getWallTimeLimit());
    return isTimeout ? std::optional(ProcessResult::TimedOut) : std::nullopt;
  }

private:
  struct Sample {
    std::tuple<pid_t, server::Phase, uint32_t> step;
    Clock::time_point realTime = Clock::now();
    Seconds cpuTime{0};
    int64_t bytes = 0;
  };

  Sample takeSample() const {
    pid_t worker = state.processId;
    Sample sample{{worker, state.phase, state.passIndex}};
    clockid_t clock = 0;
    timespec time{};
    if (worker == 0 || clock_getcpuclockid(worker, &clock) != 0 ||
        clock_gettime(clock, &time) != 0)
      return sample;
    sample.cpuTime = std::chrono::seconds(time.tv_sec) +
                     std::chrono::nanoseconds(time.tv_nsec);
    // The second field is the number of resident pages.
    if (auto statm =
            MemoryBuffer::getFileAsStream(formatv("/proc/{0}/statm", worker)))
      to_integer((*statm)->getBuffer().split(' ').second.split(' ').first,
                 sample.bytes);
    sample.bytes *= sysconf(_SC_PAGESIZE);
    return sample;
  }

  const server::WorkerState &state;
  const ResourceLimits &limits;
  Clock::time_point lastSampleTime = Clock::now();
  std::optional<Sample> stepStart;
};

std::vector<ObjectAddress> getCrashFrames(const server::WorkerState &state,
                                          const std::string &executablePath) {
  std::vector<ObjectAddress> addresses;
  for (const server::StackFrame &frame :
       ArrayRef(state.frames).take_front(state.frameCount)) {
    StringRef path = StringRef(frame.objectPath.data(), frame.objectPath.size())
                         .split('\0')
                         .first;
    addresses.push_back(
        {path.empty() ? executablePath : path.str(), frame.address});
  }
  return addresses;
}

} // namespace

WorkerConnection::WorkerConnection(const ServerProcess &process)
    : process(process), ownerId(getpid()), logFile(createMemoryFile()) {
  int stateFile = createMemoryFile();
  std::array<int, 2> sockets{};
  void *memory = mmap(nullptr, sizeof(*state), PROT_READ | PROT_WRITE,
                      MAP_SHARED, stateFile, 0);
  if (memory == MAP_FAILED || ftruncate(stateFile, sizeof(*state)) < 0 ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) < 0)
    reportResourceFailure("cannot connect to a server: " + sys::StrError());
  state = static_cast<server::WorkerState *>(memory);
  socket = sockets[0];
  process.requestWorker({sockets[1], logFile, stateFile});
  close(sockets[1]);
  close(stateFile);
}

WorkerConnection::~WorkerConnection() {
  // A fork of this process may have a copy of the descriptor.
  if (!isInherited())
    shutdown(socket, SHUT_RDWR);
  close(socket);
  close(logFile);
  munmap(state, sizeof(*state));
}

bool WorkerConnection::isInherited() const { return getpid() != ownerId; }

std::string WorkerConnection::readLog() const {
  constexpr off_t kMaxLogSize = 1 << 20;
  return readFileTail(logFile, kMaxLogSize);
}

void WorkerConnection::chargeCpuTime() {
  Sandbox::chargeServer(
      std::chrono::nanoseconds(state->unchargedNanoseconds.exchange(0)));
}

std::optional<ProcessResult>
WorkerConnection::exchange(StringRef request, std::string &reply,
                           Framing framing, const ResourceLimits &limits) {
  LimitMonitor monitor(*state, limits);
  static std::array<char, 1 << 16> buffer;
  reply.clear();
  while (framing == Framing::Stream || server::isIncompleteMessage(reply)) {
    if (!request.empty()) {
      ssize_t size = send(socket, request.data(), request.size(),
                          MSG_DONTWAIT | MSG_NOSIGNAL);
      request = request.drop_front(std::max<ssize_t>(size, 0));
      if (request.empty() && framing == Framing::Stream)
        shutdown(socket, SHUT_WR);
    }
    pollfd file{socket,
                static_cast<short>(POLLIN | (request.empty() ? 0 : POLLOUT))};
    poll(&file, 1, kSampleInterval.count());
    if (file.revents & ~POLLOUT) {
      ssize_t size = recv(socket, buffer.data(), buffer.size(), 0);
      if (size <= 0)
        return collectExit(std::nullopt);
      reply.append(buffer.data(), size);
    }
    if (std::optional<ProcessResult::Cause> limit = monitor.findExceededLimit(
            [&] { return std::ssize(reply) + lseek(logFile, 0, SEEK_CUR); }))
      return collectExit(limit);
  }
  chargeCpuTime();
  return std::nullopt;
}

ProcessResult WorkerConnection::collectExit(
    std::optional<ProcessResult::Cause> exceededLimit) {
  // The server kills the worker of a connection that is shut down.
  shutdown(socket, SHUT_RDWR);
  Deadline deadline = Clock::now() + kServerTimeout;
  while (!state->hasExited) {
    if (!exceededLimit)
      process.reportFailure("has exited");
    if (state->processId == 0 || hasPassed(deadline))
      process.reportFailure("does not respond");
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  if (state->forkError)
    process.reportFailure("cannot fork: " + sys::StrError(state->forkError));
  chargeCpuTime();

  int status = state->waitStatus;
  ProcessResult exit{.signal =
                         WIFSIGNALED(status) ? WTERMSIG(status) : state->signal,
                     .overflowedStack = state->hasStackOverflow};
  if (exceededLimit)
    exit.cause = *exceededLimit;
  else if (exit.signal == SIGKILL)
    exit.cause = ProcessResult::Killed;
  else if (exit.signal != 0)
    exit.cause = ProcessResult::Crashed;
  // Overwriting a mapped library crashes the worker.
  if (exit.cause != ProcessResult::Finished)
    process.getTool().requireUnchanged();
  if (exit.cause == ProcessResult::Crashed)
    exit.functions = symbolizeCrash(
        getCrashFrames(*state, process.getTool().getExecutablePath()));
  exit.log = getCrashMessage(readLog());
  return exit;
}

} // namespace bufsmith
