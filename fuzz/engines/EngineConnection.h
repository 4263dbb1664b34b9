// bufsmith's end of the socket to an engine's fuzz target.

#ifndef BUFSMITH_FUZZ_ENGINES_ENGINECONNECTION_H
#define BUFSMITH_FUZZ_ENGINES_ENGINECONNECTION_H

#include "fuzz/engines/Protocol.h"
#include "fuzz/sources/Mutator.h"

namespace bufsmith {

class EngineConnection {
public:
  explicit EngineConnection(int socket) : socket(socket) {}
  EngineConnection(const EngineConnection &) = delete;
  EngineConnection &operator=(const EngineConnection &) = delete;
  ~EngineConnection();

  using Counters = std::vector<uint16_t>;
  /// Checks a test case, which is given with its text. If it returns
  /// `std::nullopt`, serving ends and the request stays pending.
  using Check = llvm::function_ref<std::optional<Counters>(const TestCase &,
                                                           llvm::StringRef)>;

  /// Serves requests while `shouldContinue` returns true. Call it in a sandbox.
  void serveRequests(Mutator &mutator, Check check,
                     llvm::function_ref<bool()> shouldContinue);

  /// Returns the input of the check request that was pending when that sandbox
  /// ended, if any.
  std::optional<llvm::StringRef> getPendingCheck() const;
  /// Replies to the pending request, if any, with `counters` and `finding`.
  void completePendingRequest(llvm::ArrayRef<uint16_t> counters = {},
                              llvm::StringRef finding = "");

  bool isDisconnected() const;

private:
  struct Shared {
    engine::Packet request;
    bool isPending = false;
  };

  void sendReply(llvm::StringRef first, llvm::StringRef second = "");

  int socket;
  std::shared_ptr<Shared> shared = makeShared<Shared>();
};

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_ENGINES_ENGINECONNECTION_H
