// The client side of runtime/Supervisor.h: a server, and its workers.

#ifndef BUFSMITH_TARGETS_SERVER_SERVERPROCESS_H
#define BUFSMITH_TARGETS_SERVER_SERVERPROCESS_H

#include "support/Sandbox.h"
#include "targets/server/ToolFiles.h"
#include "targets/server/runtime/Protocol.h"

#include "llvm/Support/Error.h"

namespace bufsmith {

/// How long a server may take to start a worker or to report its exit.
inline constexpr Seconds kServerTimeout{20};

/// Returns the descriptor of a new in-memory file.
int createMemoryFile(llvm::StringRef contents = "",
                     const char *name = "bufsmith");

/// The path by which another process opens the descriptor `file` of this one.
std::string getDescriptorPath(int file);

class ServerProcess {
public:
  /// Runs `command` until it sends its greeting. Unless `preloadLibrary` is
  /// empty, it is the contents of a shared library for `LD_PRELOAD`.
  static llvm::Expected<std::unique_ptr<ServerProcess>>
  start(llvm::ArrayRef<std::string> command, const ToolFiles &tool,
        llvm::StringRef preloadLibrary = "");

  explicit ServerProcess(ToolFiles tool) : tool(std::move(tool)) {}
  ServerProcess(const ServerProcess &) = delete;
  ServerProcess &operator=(const ServerProcess &) = delete;
  ~ServerProcess();

  /// Has the server fork a worker for `files`. Any fork of the owner may.
  void requestWorker(server::ConnectionFiles files) const;

  /// Ends the command with "the server in TOOL " and `problem`.
  [[noreturn]] void reportFailure(const llvm::Twine &problem) const;

  const ToolFiles &getTool() const { return tool; }
  llvm::StringRef getLlvmVersion() const { return greeting.llvmVersion.data(); }

private:
  llvm::Error receiveGreeting(int logFile);

  ToolFiles tool;
  server::Greeting greeting;
  int controlSocket = -1;
  pid_t processId = 0;
  pid_t ownerId = 0;
};

} // namespace bufsmith

#endif // BUFSMITH_TARGETS_SERVER_SERVERPROCESS_H
