#include "fuzz/engines/Client.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <filesystem>
#include <link.h>
#include <unistd.h>

namespace bufsmith::engine {

static int serverSocket = -1;
static Packet packet;

/// Returns the path of bufsmith, which is beside a fuzz target, or in `../bin`
/// relative to the mutator library.
static std::filesystem::path findBufsmith() {
  Dl_info symbol{};
  void *object = nullptr;
  dladdr1(&serverSocket, &symbol, &object, RTLD_DL_LINKMAP);
  const char *library = static_cast<link_map *>(object)->l_name;
  std::filesystem::path directory =
      std::filesystem::canonical(*library ? library : "/proc/self/exe")
          .parent_path();
  return directory / (*library ? "../bin/bufsmith" : "bufsmith");
}

void connectToServer() {
  if (const char *inherited = std::getenv(kSocketVariable)) {
    serverSocket = static_cast<int>(std::strtol(inherited, nullptr, 10));
    return;
  }
  std::array<int, 2> sockets{};
  std::string program = findBufsmith();
  socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets.data());
  if (fork() == 0) {
    dup2(sockets[1], STDIN_FILENO);
    execl(program.c_str(), program.c_str(), "serve", nullptr);
    _exit(1);
  }
  close(sockets[1]);
  serverSocket = sockets[0];
}

static std::string_view toStringView(Bytes bytes) {
  return {reinterpret_cast<const char *>(bytes.data()), bytes.size()};
}

static void sendRequest(Packet::Kind kind, Bytes input, Bytes other = {}) {
  static uint32_t requestCount = 0;
  uint64_t requestId = (static_cast<uint64_t>(getpid()) << 32) + ++requestCount;
  packet.requestId = requestId;
  packet.kind = kind;
  bool isConnected =
      packet.send(serverSocket, toStringView(input), toStringView(other));
  do
    isConnected = isConnected && packet.receive(serverSocket);
  while (isConnected && packet.requestId != requestId);
  if (isConnected)
    return;
  std::fputs("error: bufsmith has stopped\n", stderr);
  // Both engines treat SIGTERM as a request to clean up and exit.
  std::raise(SIGTERM);
  packet.firstSize = packet.secondSize = 0;
}

void checkInput(Bytes input, uint8_t *counters) {
  // An engine rejects a target that sets no counter as broken.
  counters[1] = 1;
  if (input.size() > kMaxInputBytes)
    return;
  sendRequest(Packet::Check, input);
  for (uint16_t counter :
       std::span(reinterpret_cast<const uint16_t *>(packet.bytes.data()),
                 packet.firstSize / sizeof(uint16_t)))
    counters[std::max<uint16_t>(counter, 1)] = 1;
  if (std::string_view finding = packet.getSecondPayload(); !finding.empty()) {
    std::fwrite(finding.data(), 1, finding.size(), stderr);
    std::abort();
  }
}

Bytes mutateInput(Bytes input, Bytes other, uint64_t seed, size_t maxSize) {
  packet.seed = seed;
  sendRequest(Packet::Mutate, input, other);
  if (packet.firstSize == 0 || packet.firstSize > maxSize)
    return input.first(std::min(input.size(), maxSize));
  return {reinterpret_cast<const uint8_t *>(packet.bytes.data()),
          packet.firstSize};
}

} // namespace bufsmith::engine
