// The linked MLIR with one fork for each compilation.

#include "support/RunIsolated.h"
#include "targets/Target.h"
#include "targets/Translation.h"
#include "targets/server/runtime/HeapShuffle.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace bufsmith {
inline namespace {

/// A `Compilation` as text.
struct Reply {
  Compilation::Status status = Compilation::Compiled;
  std::string pass;
  std::string message;
  std::string location;
  std::string output;

  static void visitFields(auto &self, auto &visit) {
    visit("status", self.status);
    visit("pass", self.pass);
    visit("message", self.message);
    visit("location", self.location);
    visit("output", self.output);
  }
};

class ForkedTarget : public Target {
public:
  explicit ForkedTarget(MLIRContext &context)
      : context(context), linked(makeLinkedTarget(context)) {}

  llvm::Expected<Pipeline> resolvePipeline(Passes passes) override {
    return linked->resolvePipeline(passes);
  }

  Compilation compile(OwningOpRef<ModuleOp> module, Passes passes) override {
    auto [exit, reply] = runIsolated(Sandbox::getLimits(), [&] {
      server::shuffleHeap();
      return makeReply(linked->compile(std::move(module), passes));
    });
    if (!reply)
      return {.status = Compilation::Died, .abnormalExit = std::move(exit)};
    Compilation compilation{.status = reply->status,
                            .pass = reply->pass,
                            .message = reply->message};
    if (reply->status != Compilation::Compiled)
      compilation.location = parseLocation(reply->location, context);
    else if (llvm::Error error =
                 translation.parseProgram(reply->output, context)
                     .moveInto(compilation.module))
      return {.status = Compilation::Invalid,
              .pass = passes.back().name,
              .message = "the tool cannot read what it printed: " +
                         toString(std::move(error))};
    return compilation;
  }

private:
  Reply makeReply(Compilation compilation) const {
    Reply reply{compilation.status, compilation.pass, compilation.message};
    if (compilation.location)
      reply.location = llvm::formatv("{0}", *compilation.location);
    if (compilation.module)
      reply.output =
          cantFail(translation.printProgram(std::move(compilation.module)));
    return reply;
  }

  MLIRContext &context;
  std::unique_ptr<Target> linked;
  /// The identity, since both sides are the linked release.
  Translation translation;
};

} // namespace

std::unique_ptr<Target> makeForkedTarget(MLIRContext &context) {
  return std::make_unique<ForkedTarget>(context);
}

} // namespace bufsmith
