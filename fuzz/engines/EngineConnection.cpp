#include "fuzz/engines/EngineConnection.h"

#include <poll.h>
#include <unistd.h>

using namespace llvm;

namespace bufsmith {

EngineConnection::~EngineConnection() {
  // Forks have the descriptor too, so closing it is not enough.
  shutdown(socket, SHUT_RDWR);
  close(socket);
}

bool EngineConnection::isDisconnected() const {
  pollfd state{.fd = socket};
  return poll(&state, 1, 0) > 0;
}

void EngineConnection::sendReply(StringRef first, StringRef second) {
  static engine::Packet packet;
  packet.requestId = shared->request.requestId;
  packet.send(socket, first, second);
  shared->isPending = false;
}

void EngineConnection::completePendingRequest(ArrayRef<uint16_t> counters,
                                              StringRef finding) {
  if (shared->isPending)
    sendReply({reinterpret_cast<const char *>(counters.data()),
               counters.size() * sizeof(uint16_t)},
              finding);
}

std::optional<StringRef> EngineConnection::getPendingCheck() const {
  if (!shared->isPending || shared->request.kind != engine::Packet::Check)
    return std::nullopt;
  return shared->request.getFirstPayload();
}

void EngineConnection::serveRequests(Mutator &mutator, Check check,
                                     function_ref<bool()> shouldContinue) {
  constexpr int kPollTimeoutMilliseconds = 50;
  engine::Packet &request = shared->request;
  // An engine runs a new input several times, to see that it is stable.
  std::string lastInput;
  Counters lastCounters;
  while (shouldContinue()) {
    pollfd state{.fd = socket, .events = POLLIN};
    if (poll(&state, 1, kPollTimeoutMilliseconds) <= 0)
      continue;
    if (!request.receive(socket))
      return;
    shared->isPending = true;
    StringRef input = request.getFirstPayload();
    if (request.kind == engine::Packet::Mutate) {
      std::string text = printTestCaseUnchecked(mutator.mutateTestCase(
          input, request.getSecondPayload(), request.seed));
      sendReply(text.size() <= engine::kMaxInputBytes ? StringRef(text) : "");
      continue;
    }
    if (input != lastInput) {
      std::optional<TestCase> program = mutator.parseSeed(input);
      std::optional<Counters> counters =
          program ? check(*program, input) : Counters();
      if (!counters)
        return;
      lastInput = input;
      lastCounters = std::move(*counters);
    }
    completePendingRequest(lastCounters);
  }
}

} // namespace bufsmith
