// The protocol between an engine's fuzz target and bufsmith, over a packet
// socket.
//
// The targets do not link MLIR. One in a hundred programs crashes MLIR, which
// costs bufsmith one fork, while an engine would have to restart.

#ifndef BUFSMITH_FUZZ_ENGINES_PROTOCOL_H
#define BUFSMITH_FUZZ_ENGINES_PROTOCOL_H

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <sys/socket.h>

namespace bufsmith::engine {

/// The environment variable with the socket's descriptor, if a campaign started
/// the engine.
constexpr const char *kSocketVariable = "BUFSMITH_SOCKET";
/// The size of AFL++'s map.
constexpr size_t kNumCounters = 1 << 16;
constexpr size_t kMaxInputBytes = 1 << 16;

/// | Kind   | Request                 | Reply                           |
/// | Check  | An input                | `uint16_t` counters; a finding  |
/// | Mutate | An input; another input | A new input, or nothing         |
struct Packet {
  enum Kind : uint8_t { Check, Mutate };

  /// A reply repeats this ID, since a target may be killed before it reads a
  /// reply.
  uint64_t requestId = 0;
  uint64_t seed = 0;
  Kind kind = Check;
  uint32_t firstSize = 0;
  uint32_t secondSize = 0;
  alignas(uint16_t) std::array<char, 2 * kMaxInputBytes> bytes;

  std::string_view getFirstPayload() const { return {bytes.data(), firstSize}; }
  std::string_view getSecondPayload() const {
    return {bytes.data() + firstSize, secondSize};
  }

  /// `send` and `receive` return false once the peer has disconnected.
  bool send(int socket, std::string_view first, std::string_view second = {}) {
    firstSize = first.copy(bytes.data(), kMaxInputBytes);
    secondSize = second.copy(bytes.data() + firstSize, kMaxInputBytes);
    return retryOnInterrupt([&] {
      return ::send(socket, this,
                    offsetof(Packet, bytes) + firstSize + secondSize,
                    MSG_NOSIGNAL);
    });
  }
  bool receive(int socket) {
    return retryOnInterrupt(
        [&] { return recv(socket, this, sizeof(Packet), 0); });
  }

private:
  static bool retryOnInterrupt(auto call) {
    ssize_t result = call();
    while (result < 0 && errno == EINTR)
      result = call();
    return result > 0;
  }
};

} // namespace bufsmith::engine

#endif // BUFSMITH_FUZZ_ENGINES_PROTOCOL_H
