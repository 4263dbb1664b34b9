// The protocol between bufsmith and a server in another build's `*-opt`.
//
// The server inherits a control socket and sends a `Greeting` on it. To get a
// worker, a client process sends it three descriptors: one end of a socket
// pair, a log file, and a file that holds a `WorkerState`.
//
// This directory is compiled with the other build, so it is C++17.

#ifndef BUFSMITH_TARGETS_SERVER_RUNTIME_PROTOCOL_H
#define BUFSMITH_TARGETS_SERVER_RUNTIME_PROTOCOL_H

#include <array>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bufsmith::server {

/// Changes with every incompatible change to this file.
inline constexpr uint32_t kProtocolVersion = 0xB0F50002;
inline constexpr const char *kControlSocketVariable = "BUFSMITH_CONTROL_SOCKET";
inline constexpr const char *kPassName = "bufsmith-compile-server";

/// A server loads these before it forks, if the tool has them.
inline constexpr std::array kPreloadedDialects{
    "affine", "arith",  "bufferization", "cf",  "func",   "linalg",
    "math",   "memref", "ml_program",    "scf", "tensor", "vector"};

struct Greeting {
  uint32_t protocolVersion = kProtocolVersion;
  int32_t processId = 0;
  /// `LLVM_VERSION_STRING` of a compile server.
  std::array<char, 32> llvmVersion{};
};

struct ConnectionFiles {
  int socket = -1;
  int log = -1;
  int state = -1;
};

enum class Phase : uint8_t { Idle, Parsing, Compiling };

struct StackFrame {
  /// Empty for the executable.
  std::array<char, 504> objectPath;
  /// Relative to the load address of the object.
  uint64_t address;
};

/// Shared memory of a client, its worker and the server. It starts zeroed.
struct WorkerState {
  std::atomic<int32_t> processId;
  /// The `errno` of a failed fork.
  std::atomic<int32_t> forkError;
  std::atomic<Phase> phase;
  /// The pass that is running in `Phase::Compiling`.
  std::atomic<uint32_t> passIndex;
  /// CPU time that the client is to charge to its campaign. It includes the
  /// time of the server and of earlier workers that no client has charged.
  std::atomic<int64_t> unchargedNanoseconds;
  /// The part of the worker's own CPU time that was added to the above.
  std::atomic<int64_t> reportedNanoseconds;
  /// Set by the server, after `waitStatus`.
  std::atomic<bool> hasExited;
  int32_t waitStatus;
  /// Set by the worker's signal handler.
  int32_t signal;
  bool hasStackOverflow;
  uint32_t frameCount;
  std::array<StackFrame, 256> frames;
};

struct RequestHeader {
  /// The output is bytecode instead of generic text.
  bool emitsBytecode = false;
  /// Runs the verifier after each pass instead of only the last.
  bool verifiesEachPass = false;
  /// Each verification also prints the custom form and parses it again.
  bool checksRoundTrip = false;
  /// The output is the pipeline with all options, and no pass runs.
  bool printsPipeline = false;
  /// If not negative, the output of the one pass is the IR after this step of a
  /// `RewriteTracer`, and the reply lists the tracer's rewrites.
  int32_t lastRewriteStep = -1;
};

enum class Status : uint8_t {
  Compiled,
  InvalidPipeline,
  InvalidInput,
  Refused,
  InvalidOutput,
  RoundTripFailed,
};

struct ReplyHeader {
  Status status = Status::Compiled;
  uint32_t passIndex = 0;
};

/// The indices of a request's fields. One field for each pass follows.
enum RequestField : uint8_t { kRequestHeader, kInput, kFirstPass };
/// The indices of a reply's fields. One field for each rewrite follows.
enum ReplyField : uint8_t {
  kReplyHeader,
  kOutput,
  kDiagnostic,
  kLocation,
  kFirstRewrite
};

using Fields = std::vector<std::string_view>;

/// Precedes the fields of a message, each of which starts with its size.
struct MessageHeader {
  uint32_t protocolVersion = kProtocolVersion;
  uint32_t bodySize = 0;
};

template <typename T>
std::string_view getBytes(const T &value) {
  return {reinterpret_cast<const char *>(&value), sizeof(T)};
}

/// Reads a `T` from the start of `bytes`, unless they are too few.
template <typename T>
std::optional<T> readValue(std::string_view bytes) {
  if (bytes.size() < sizeof(T))
    return std::nullopt;
  T value;
  bytes.copy(reinterpret_cast<char *>(&value), sizeof(T));
  return value;
}

inline std::string encodeMessage(const Fields &fields) {
  MessageHeader header;
  for (std::string_view field : fields)
    header.bodySize += sizeof(uint32_t) + field.size();
  std::string message(getBytes(header));
  message.reserve(sizeof(header) + header.bodySize);
  for (std::string_view field : fields)
    message.append(getBytes(static_cast<uint32_t>(field.size()))).append(field);
  return message;
}

/// Whether `bytes` are the start of a message whose rest is still to come.
inline bool isIncompleteMessage(std::string_view bytes) {
  std::optional<MessageHeader> header = readValue<MessageHeader>(bytes);
  return !header || (header->protocolVersion == kProtocolVersion &&
                     bytes.size() < sizeof(MessageHeader) + header->bodySize);
}

/// Returns no fields unless `bytes` are exactly one message.
inline Fields decodeMessage(std::string_view bytes) {
  std::optional<MessageHeader> header = readValue<MessageHeader>(bytes);
  if (!header || header->protocolVersion != kProtocolVersion ||
      bytes.size() != sizeof(MessageHeader) + header->bodySize)
    return {};
  Fields fields;
  for (bytes.remove_prefix(sizeof(MessageHeader)); !bytes.empty();) {
    std::optional<uint32_t> size = readValue<uint32_t>(bytes);
    if (!size || *size > bytes.size() - sizeof(uint32_t))
      return {};
    fields.push_back(bytes.substr(sizeof(uint32_t), *size));
    bytes.remove_prefix(sizeof(uint32_t) + *size);
  }
  return fields;
}

} // namespace bufsmith::server

#endif // BUFSMITH_TARGETS_SERVER_RUNTIME_PROTOCOL_H
