// Runs a function in a sandbox and returns its typed result. A result or
// message is any type that converts to and from JSON.

#ifndef BUFSMITH_SUPPORT_RUNISOLATED_H
#define BUFSMITH_SUPPORT_RUNISOLATED_H

#include "support/JSONFields.h"
#include "support/Sandbox.h"

#include "llvm/ADT/StringExtras.h"

namespace bufsmith {

/// Passes one message from a sandbox to its parent.
template <typename Message>
using SendMessage = llvm::function_ref<void(const Message &)>;

template <typename Message>
using StreamingWork = llvm::function_ref<void(SendMessage<Message>)>;

/// The exit of a sandbox, and each message that it sent before exiting.
template <typename Message>
struct StreamResult {
  ProcessResult exit;
  std::vector<Message> messages;
};

/// Forks a sandbox for `work`. `collectMessages` reads what it sends.
template <typename Message>
std::unique_ptr<Sandbox> startSandbox(const ResourceLimits &limits,
                                      StreamingWork<Message> work) {
  return std::make_unique<Sandbox>(limits, [&](llvm::raw_ostream &reply) {
    work([&](const Message &message) {
      std::string line;
      llvm::raw_string_ostream(line) << encodeField(message) << '\n';
      reply << line;
    });
  });
}

template <typename Message>
StreamResult<Message> collectMessages(ProcessResult exit) {
  std::string reply = std::exchange(exit.reply, {});
  StreamResult<Message> result{std::move(exit)};
  // A sandbox that is killed may leave an incomplete last line.
  for (llvm::StringRef rest = reply; rest.contains('\n');) {
    llvm::StringRef line;
    std::tie(line, rest) = rest.split('\n');
    // A pass may have corrupted the sandbox's memory. Callers match messages by
    // index, so none after a malformed one is used.
    auto message = llvm::expectedToOptional(llvm::json::parse<Message>(line));
    if (!message)
      break;
    result.messages.push_back(std::move(*message));
  }
  return result;
}

/// Runs `work`, which may send any number of messages, in a sandbox.
template <typename Message>
StreamResult<Message> streamIsolated(const ResourceLimits &limits,
                                     StreamingWork<Message> work) {
  return collectMessages<Message>(startSandbox<Message>(limits, work)->wait());
}

/// The exit of a sandbox, and the return value of its function if that
/// returned.
template <typename T>
struct IsolatedResult {
  ProcessResult exit;
  std::optional<T> value;
};

/// Runs `function` in a sandbox. Returns an `IsolatedResult`, or only the
/// `ProcessResult` if `function` returns nothing.
template <typename Function, typename T = std::invoke_result_t<Function>>
auto runIsolated(const ResourceLimits &limits, Function function) {
  if constexpr (std::is_void_v<T>) {
    return Sandbox(limits, [&](llvm::raw_ostream &) { function(); }).wait();
  } else {
    auto [exit, messages] = streamIsolated<T>(
        limits, [&](SendMessage<T> send) { send(function()); });
    IsolatedResult<T> result{std::move(exit)};
    if (!messages.empty())
      result.value = std::move(messages.front());
    return result;
  }
}

} // namespace bufsmith

#endif // BUFSMITH_SUPPORT_RUNISOLATED_H
