// What both servers share: forking a worker for each connection, recording how
// it ends, and killing it when its client is gone. It does not depend on MLIR.

#ifndef BUFSMITH_TARGETS_SERVER_RUNTIME_SUPERVISOR_H
#define BUFSMITH_TARGETS_SERVER_RUNTIME_SUPERVISOR_H

#include "Protocol.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <execinfo.h>
#include <link.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace bufsmith::server {

/// Null in the server.
inline WorkerState *workerState = nullptr;
inline uintptr_t stackTop = 0;

inline int64_t getCpuNanoseconds() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return (time.tv_sec * 1'000'000'000) + time.tv_nsec;
}

/// Adds the time since the last report to `state.unchargedNanoseconds`.
inline void reportCpuTime(WorkerState &state, int64_t totalNanoseconds) {
  state.unchargedNanoseconds +=
      totalNanoseconds - state.reportedNanoseconds.exchange(totalNanoseconds);
}

/// Adds a frame for `pointer` to `workerState` if `object` contains it.
inline int recordFrame(dl_phdr_info *object, size_t, void *pointer) {
  uintptr_t address = reinterpret_cast<uintptr_t>(pointer) - object->dlpi_addr;
  for (int index = 0; index < object->dlpi_phnum; ++index) {
    const auto &segment = object->dlpi_phdr[index];
    if (segment.p_type != PT_LOAD ||
        address - segment.p_vaddr >= segment.p_memsz)
      continue;
    StackFrame &frame = workerState->frames[workerState->frameCount++];
    std::strncpy(frame.objectPath.data(), object->dlpi_name,
                 frame.objectPath.size() - 1);
    frame.address = address;
    return 1;
  }
  return 0;
}

inline void recordCrash(int signal, siginfo_t *info, void *) {
  WorkerState &state = *workerState;
  state.signal = signal;
  // Nothing else is mapped this close below the stack.
  uintptr_t depth = stackTop - reinterpret_cast<uintptr_t>(info->si_addr);
  state.hasStackOverflow = signal == SIGSEGV && depth < (uintptr_t{100} << 20);
  std::array<void *, std::tuple_size_v<decltype(state.frames)>> addresses{};
  int addressCount = backtrace(addresses.data(), addresses.size());
  for (int index = 0; index < addressCount; ++index) {
    // Unlike dladdr1, this does not scan the symbols of the object.
    dl_iterate_phdr(recordFrame, addresses[index]);
  }
  _exit(EXIT_FAILURE);
}

/// Replaces LLVM's handlers, whose stack dump is slow or lacks static
/// functions.
inline void installCrashHandlers() {
  // A stack overflow leaves no room for a handler.
  static std::array<char, 1 << 18> signalStack;
  stack_t stack{};
  stack.ss_sp = signalStack.data();
  stack.ss_size = signalStack.size();
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND | SA_SIGINFO);
  action.sa_sigaction = recordCrash;
  for (int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
    sigaction(signal, &action, nullptr);
}

class Supervisor {
public:
  explicit Supervisor(int controlSocket) : controlSocket(controlSocket) {}

  /// Returns only in a worker, with the socket of its client. The server exits
  /// when the control socket has no client left.
  int serveConnections(std::string_view llvmVersion) {
    // The first backtrace loads a library, which a signal handler must not do.
    void *frame = nullptr;
    backtrace(&frame, 1);
    stackTop = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
    sigemptyset(&childSignal);
    sigaddset(&childSignal, SIGCHLD);
    sigprocmask(SIG_BLOCK, &childSignal, nullptr);
    childSignalFile = signalfd(-1, &childSignal, SFD_CLOEXEC);
    Greeting greeting;
    greeting.processId = getpid();
    llvmVersion.copy(greeting.llvmVersion.data(),
                     greeting.llvmVersion.size() - 1);
    if (childSignalFile < 0 ||
        send(controlSocket, &greeting, sizeof(greeting), MSG_NOSIGNAL) < 0)
      _exit(EXIT_FAILURE);

    while (true) {
      std::vector<pollfd> files{{controlSocket, POLLIN, 0},
                                {childSignalFile, POLLIN, 0}};
      // POLLHUP is reported without being requested.
      for (const Worker &worker : workers)
        files.push_back({worker.isKilled ? -1 : worker.socket, 0, 0});
      poll(files.data(), files.size(), -1);
      for (size_t index = 0; index < workers.size(); ++index)
        if (files[index + 2].revents)
          workers[index].isKilled =
              kill(workers[index].processId, SIGKILL) == 0;
      if (files[1].revents)
        reapWorkers();
      if (files[0].revents)
        if (std::optional<int> socket = forkWorker(receiveConnection()))
          return *socket;
    }
  }

private:
  struct Worker {
    pid_t processId;
    int socket;
    WorkerState *state;
    bool isKilled;
  };

  ConnectionFiles receiveConnection() const {
    char byte = 0;
    iovec data{&byte, 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(ConnectionFiles))>
        control{};
    msghdr message{};
    message.msg_iov = &data;
    message.msg_iovlen = 1;
    message.msg_control = control.data();
    message.msg_controllen = control.size();
    // The workers follow by their parent-death signal.
    if (recvmsg(controlSocket, &message, MSG_CMSG_CLOEXEC) <= 0 ||
        message.msg_controllen == 0 || (message.msg_flags & MSG_CTRUNC))
      _exit(EXIT_SUCCESS);
    ConnectionFiles files;
    std::memcpy(&files, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof(files));
    return files;
  }

  /// Returns the client's socket in the worker, and nothing in the server.
  std::optional<int> forkWorker(ConnectionFiles files) {
    void *memory = mmap(nullptr, sizeof(WorkerState), PROT_READ | PROT_WRITE,
                        MAP_SHARED, files.state, 0);
    if (memory == MAP_FAILED)
      _exit(EXIT_FAILURE);
    close(files.state);
    auto *state = static_cast<WorkerState *>(memory);
    int64_t serverNanoseconds = getCpuNanoseconds();
    state->unchargedNanoseconds = serverNanoseconds - chargedNanoseconds;
    chargedNanoseconds = serverNanoseconds;

    pid_t serverId = getpid();
    pid_t processId = fork();
    if (processId == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      if (getppid() != serverId)
        _exit(EXIT_FAILURE);
      initializeWorker(files, *state);
      return files.socket;
    }
    if (processId < 0)
      state->forkError = errno;
    close(files.log);
    Worker worker{processId, files.socket, state, false};
    if (processId < 0)
      releaseWorker(worker);
    else
      workers.push_back(worker);
    return std::nullopt;
  }

  void initializeWorker(ConnectionFiles files, WorkerState &state) {
    for (const Worker &worker : workers)
      close(worker.socket);
    close(controlSocket);
    close(childSignalFile);
    sigprocmask(SIG_UNBLOCK, &childSignal, nullptr);
    dup2(files.log, STDOUT_FILENO);
    dup2(files.log, STDERR_FILENO);
    close(files.log);
    workerState = &state;
    installCrashHandlers();
    state.processId = getpid();
  }

  /// The client reads the end of its socket only after this.
  static void releaseWorker(const Worker &worker) {
    worker.state->hasExited = true;
    shutdown(worker.socket, SHUT_RDWR);
    close(worker.socket);
    munmap(worker.state, sizeof(WorkerState));
  }

  void reapWorkers() {
    signalfd_siginfo info{};
    if (read(childSignalFile, &info, sizeof(info)) < 0)
      return;
    int status = 0;
    rusage usage{};
    for (pid_t processId = 0;
         (processId = wait4(-1, &status, WNOHANG, &usage)) > 0;) {
      auto worker =
          std::find_if(workers.begin(), workers.end(), [&](const Worker &each) {
            return each.processId == processId;
          });
      if (worker == workers.end())
        continue;
      int64_t nanoseconds = 0;
      for (const timeval &time : {usage.ru_utime, usage.ru_stime})
        nanoseconds += (time.tv_sec * 1'000'000'000) + (time.tv_usec * 1000);
      reportCpuTime(*worker->state, nanoseconds);
      // The client may be gone, so the next one is charged instead.
      if (worker->isKilled)
        chargedNanoseconds -= worker->state->unchargedNanoseconds.exchange(0);
      worker->state->waitStatus = status;
      releaseWorker(*worker);
      workers.erase(worker);
    }
  }

  int controlSocket;
  sigset_t childSignal{};
  int childSignalFile = -1;
  /// The part of the server's CPU time that clients were given to charge.
  int64_t chargedNanoseconds = 0;
  std::vector<Worker> workers;
};

/// Removes the control socket from the environment, so that no subprocess of
/// the tool becomes a server. Returns -1 unless bufsmith started the tool.
inline int takeControlSocket() {
  const char *value = std::getenv(kControlSocketVariable);
  int socket = value ? static_cast<int>(std::strtol(value, nullptr, 10)) : -1;
  unsetenv(kControlSocketVariable);
  return socket;
}

} // namespace bufsmith::server

#endif // BUFSMITH_TARGETS_SERVER_RUNTIME_SUPERVISOR_H
