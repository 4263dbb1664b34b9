// The fork server, which is preloaded into a `*-opt`.
//
// Creating and destroying a context costs more than a compilation, so workers
// do neither. `MlirOptMain` maps its input file, creates the context, parses
// the `--irdl-file`, and unmaps that before it reads the input. Our IRDL file
// only loads dialects, and the server takes over at its `munmap`. Each worker
// replaces the blank input by its client's text, and returns to the tool.

#include "ForkServerProtocol.h"
#include "HeapShuffle.h"
#include "Supervisor.h"

#include <fstream>
#include <sys/syscall.h>
#include <utility>

using namespace bufsmith::server;

static int controlSocket = -1;

[[gnu::constructor]] static void readEnvironment() {
  controlSocket = takeControlSocket();
}

/// Returns the tool's mapping of the input file, made writable.
static char *findInputBuffer() {
  std::ifstream mappings("/proc/self/maps");
  for (std::string line; std::getline(mappings, line);) {
    void *address = nullptr;
    if (line.find(kInputFileName) != std::string::npos &&
        std::sscanf(line.c_str(), "%p", &address) == 1 &&
        mprotect(address, kInputFileSize, PROT_READ | PROT_WRITE) == 0)
      return static_cast<char *>(address);
  }
  _exit(EXIT_FAILURE);
}

static void serveInputs() {
  char *input = findInputBuffer();
  int socket =
      Supervisor(std::exchange(controlSocket, -1)).serveConnections("");
  if (recv(socket, input, kInputFileSize, MSG_WAITALL) <= 0)
    _exit(EXIT_FAILURE);
  shuffleHeap();
  dup2(socket, STDOUT_FILENO);
  workerState->phase = Phase::Compiling;
  // After a diagnostic, skips the destructors of the tool's globals.
  on_exit([](int status, void *) { _exit(status); }, nullptr);
}

extern "C" int munmap(void *address, size_t size) noexcept {
  if (size == kWarmUpFileSize && controlSocket >= 0)
    serveInputs();
  return static_cast<int>(syscall(SYS_munmap, address, size));
}

extern "C" ssize_t write(int file, const void *buffer, size_t size) {
  ssize_t writtenSize = syscall(SYS_write, file, buffer, size);
  if (workerState && file == STDOUT_FILENO && writtenSize > 0 &&
      memmem(buffer, writtenSize, kEndMarker.data(), kEndMarker.size()))
    _exit(EXIT_SUCCESS);
  return writtenSize;
}
