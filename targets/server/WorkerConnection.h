// One process's connection to its own worker of a server.

#ifndef BUFSMITH_TARGETS_SERVER_WORKERCONNECTION_H
#define BUFSMITH_TARGETS_SERVER_WORKERCONNECTION_H

#include "targets/server/ServerProcess.h"

namespace bufsmith {

/// The worker's CPU time is charged to the current sandbox, and the worker is
/// killed when the connection or its process ends.
class WorkerConnection {
public:
  explicit WorkerConnection(const ServerProcess &process);
  WorkerConnection(const WorkerConnection &) = delete;
  WorkerConnection &operator=(const WorkerConnection &) = delete;
  ~WorkerConnection();

  /// A connection that was inherited through a fork must not be used.
  bool isInherited() const;

  enum class Framing : uint8_t {
    /// The request and the reply are one message each.
    Message,
    /// They last until the end of the stream, and the worker exits.
    Stream,
  };

  /// Sends `request` and reads `reply`; each pass has the `limits`. Returns how
  /// the worker ended, if it did. `ProcessResult::Finished` is an exit without
  /// a signal.
  std::optional<ProcessResult> exchange(llvm::StringRef request,
                                        std::string &reply, Framing framing,
                                        const ResourceLimits &limits);

  const server::WorkerState &getState() const { return *state; }
  /// The worker's standard error.
  std::string readLog() const;

private:
  /// Waits until the server has reaped the worker.
  ProcessResult collectExit(std::optional<ProcessResult::Cause> exceededLimit);
  void chargeCpuTime();

  const ServerProcess &process;
  pid_t ownerId;
  int socket;
  int logFile;
  server::WorkerState *state;
};

} // namespace bufsmith

#endif // BUFSMITH_TARGETS_SERVER_WORKERCONNECTION_H
