#include "targets/server/ServerProcess.h"

#include "targets/server/CrashReport.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace bufsmith {

/// A debug build of a large tool is slow to load.
constexpr std::chrono::milliseconds kStartTimeout{60'000};

int createMemoryFile(StringRef contents, const char *name) {
  int file = memfd_create(name, MFD_CLOEXEC);
  if (file < 0 ||
      pwrite(file, contents.data(), contents.size(), 0) != std::ssize(contents))
    reportResourceFailure("memfd_create failed: " + sys::StrError());
  return file;
}

std::string getDescriptorPath(int file) {
  return formatv("/proc/{0}/fd/{1}", getpid(), file);
}

/// Runs in a fork of the process `parentId`.
[[noreturn]] static void executeServer(ArrayRef<std::string> command,
                                       pid_t parentId, int controlSocket,
                                       int logFile, StringRef preloadLibrary) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parentId)
    _exit(EXIT_FAILURE);
  // Ctrl-C is for bufsmith, which still needs the server to finish.
  setsid();
  rlimit noCoreFile{};
  setrlimit(RLIMIT_CORE, &noCoreFile);
  dup2(createMemoryFile(), STDIN_FILENO);
  dup2(logFile, STDOUT_FILENO);
  dup2(logFile, STDERR_FILENO);
  // Unlike the original, a duplicate stays open in the tool.
  setenv(server::kControlSocketVariable,
         std::to_string(dup(controlSocket)).c_str(), 1);
  if (!preloadLibrary.empty())
    setenv("LD_PRELOAD",
           formatv("{0}:/proc/self/fd/{1}",
                   sys::Process::GetEnv("LD_PRELOAD").value_or(""),
                   dup(createMemoryFile(preloadLibrary)))
               .str()
               .c_str(),
           1);
  // Otherwise each worker would resolve the same symbols again.
  setenv("LD_BIND_NOW", "1", 1);
  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", 1);
  setenv("ASAN_OPTIONS", getSanitizerOptions().c_str(), 1);
  auto arguments = map_to_vector(command, [](const std::string &argument) {
    return const_cast<char *>(argument.c_str());
  });
  arguments.push_back(nullptr);
  execv(arguments.front(), arguments.data());
  errs() << sys::StrError();
  _exit(EXIT_FAILURE);
}

Expected<std::unique_ptr<ServerProcess>>
ServerProcess::start(ArrayRef<std::string> command, const ToolFiles &tool,
                     StringRef preloadLibrary) {
  std::array<int, 2> sockets{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets.data()) < 0)
    reportResourceFailure("socketpair failed: " + sys::StrError());
  int logFile = createMemoryFile();
  scope_exit closeLog([&] { close(logFile); });
  auto process = std::make_unique<ServerProcess>(tool);
  process->controlSocket = sockets[0];
  process->ownerId = getpid();
  process->processId = fork();
  if (process->processId < 0)
    reportResourceFailure("fork failed: " + sys::StrError());
  if (process->processId == 0)
    executeServer(command, process->ownerId, sockets[1], logFile,
                  preloadLibrary);
  close(sockets[1]);
  // Keeps a stopped server from blocking `requestWorker`.
  timeval timeout{.tv_sec = static_cast<time_t>(kServerTimeout.count())};
  setsockopt(sockets[0], SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof(timeout));
  if (Error error = process->receiveGreeting(logFile))
    return error;
  return process;
}

Error ServerProcess::receiveGreeting(int logFile) {
  pollfd control{.fd = controlSocket, .events = POLLIN};
  if (sys::RetryAfterSignal(-1, poll, &control, 1, kStartTimeout.count()) <= 0)
    return createStringError("timeout");
  ssize_t size = recv(controlSocket, &greeting, sizeof(greeting), 0);
  if (size <= 0) {
    std::string log = readFileTail(logFile, INT32_MAX);
    StringRef firstLine = StringRef(log).trim().split('\n').first;
    return createStringError(firstLine.empty() ? "the tool exited" : firstLine);
  }
  greeting.llvmVersion.back() = '\0';
  if (size != sizeof(greeting) ||
      greeting.protocolVersion != server::kProtocolVersion)
    return createStringError("it is from another version of bufsmith");
  if (greeting.processId != processId ||
      !sys::fs::equivalent(formatv("/proc/{0}/exe", processId),
                           tool.getExecutablePath()))
    return createStringError("the tool runs another program");
  return Error::success();
}

ServerProcess::~ServerProcess() {
  close(controlSocket);
  if (getpid() != ownerId)
    return;
  kill(-processId, SIGKILL);
  sys::RetryAfterSignal(-1, waitpid, processId, nullptr, 0);
}

void ServerProcess::requestWorker(server::ConnectionFiles files) const {
  tool.requireUnchanged();
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(files))> control{};
  msghdr message{.msg_iov = &data,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size()};
  cmsghdr *header = CMSG_FIRSTHDR(&message);
  header->cmsg_len = CMSG_LEN(sizeof(files));
  header->cmsg_level = SOL_SOCKET;
  header->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(header), &files, sizeof(files));
  if (sys::RetryAfterSignal(-1, sendmsg, controlSocket, &message,
                            MSG_NOSIGNAL) < 0)
    reportFailure(errno == EAGAIN ? "does not respond" : "has exited");
}

void ServerProcess::reportFailure(const Twine &problem) const {
  tool.requireUnchanged();
  reportResourceFailure("the server in '" + tool.getExecutablePath() + "' " +
                        problem);
}

} // namespace bufsmith
