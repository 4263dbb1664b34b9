// The client of runtime/CompileServerPass.cpp.

#include "targets/server/OptServer.h"
#include "targets/server/WorkerConnection.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Config/llvm-config.h"

using namespace llvm;

namespace bufsmith {
namespace {

using server::Status;

/// An `MLIRContext` never frees types or attributes, so workers are replaced.
constexpr int kMaxRequestsPerWorker = 20'000;

std::string encodeRequest(StringRef input, const OptRequest &request) {
  server::RequestHeader header{
      .emitsBytecode = request.usesBytecode,
      .verifiesEachPass = request.verifyEach,
      .checksRoundTrip = request.checksRoundTrip,
      .printsPipeline = input.empty() && !request.passes.empty(),
      .lastRewriteStep = request.lastRewriteStep.value_or(-1)};
  auto passes = map_to_vector(request.passes,
                              [](const PassCall &pass) { return pass.str(); });
  server::Fields fields{server::getBytes(header), input};
  append_range(fields, passes);
  return server::encodeMessage(fields);
}

class CompileServer : public OptServer {
public:
  explicit CompileServer(std::unique_ptr<ServerProcess> process)
      : process(std::move(process)) {}

  bool reportsFailures() const override { return true; }
  bool supportsBytecode() const override {
    return process->getLlvmVersion() == LLVM_VERSION_STRING;
  }

  OptResult compile(StringRef input, const OptRequest &request) override {
    std::string message = encodeRequest(input, request);
    std::optional<ProcessResult> exit;
    // What is not the fault of a pass gets a second attempt in a new worker.
    for (int attempt = 0; attempt < 2; ++attempt) {
      connectIfNeeded();
      std::string reply;
      exit = connection->exchange(message, reply,
                                  WorkerConnection::Framing::Message,
                                  Sandbox::getLimits());
      if (!exit)
        if (std::optional<OptResult> result =
                decodeReply(reply, input, request))
          return std::move(*result);
      server::Phase phase = connection->getState().phase;
      uint32_t passIndex = connection->getState().passIndex;
      connection.reset();
      if (!exit || exit->cause == ProcessResult::Killed)
        continue;
      if (exit->cause == ProcessResult::Finished)
        exit->cause = ProcessResult::Crashed;
      if (phase == server::Phase::Compiling &&
          passIndex < request.passes.size()) {
        exit->pass = request.passes[passIndex].name;
        return {.pipeline = "", .abnormalExit = std::move(exit)};
      }
      if (phase == server::Phase::Parsing && attempt > 0)
        return {.log = "error: its parser or verifier crashes or hangs",
                .abnormalExit = std::move(exit)};
    }
    if (exit && exit->cause == ProcessResult::Killed)
      return {.pipeline = "", .abnormalExit = std::move(exit)};
    process->reportFailure(!exit ? "sends malformed replies"
                           : exit->cause == ProcessResult::TimedOut
                               ? "does not respond"
                               : "loses its workers before they reply");
  }

private:
  void connectIfNeeded() {
    if (connection && !connection->isInherited() &&
        ++requestCount < kMaxRequestsPerWorker)
      return;
    connection.emplace(*process);
    requestCount = 0;
  }

  /// Returns nothing if `reply` is malformed.
  std::optional<OptResult> decodeReply(StringRef reply, StringRef input,
                                       const OptRequest &request) const {
    server::Fields fields = server::decodeMessage(reply);
    if (fields.size() < server::kFirstRewrite)
      return std::nullopt;
    auto header =
        server::readValue<server::ReplyHeader>(fields[server::kReplyHeader]);
    if (!header)
      return std::nullopt;
    std::string diagnostic(fields[server::kDiagnostic]);
    OptResult result{.pipeline = ""};
    result.rewrites.assign(fields.begin() + server::kFirstRewrite,
                           fields.end());
    switch (header->status) {
    case Status::Compiled:
      result.output = fields[server::kOutput];
      if (input.empty() && !request.passes.empty())
        result.pipeline = result.output;
      return result;
    case Status::InvalidPipeline:
      // The parser of pass options writes to standard error.
      return OptResult{.log = connection->readLog() + diagnostic};
    case Status::InvalidInput:
      return OptResult{.log = "error: " + diagnostic};
    case Status::Refused:
    case Status::InvalidOutput:
    case Status::RoundTripFailed:
      if (header->passIndex >= std::max<size_t>(request.passes.size(), 1))
        return std::nullopt;
      result.failure = {
          header->status,
          request.passes.empty() ? "" : request.passes[header->passIndex].name,
          diagnostic, std::string(fields[server::kLocation])};
      return result;
    }
    return std::nullopt;
  }

  std::unique_ptr<ServerProcess> process;
  std::optional<WorkerConnection> connection;
  int requestCount = 0;
};

} // namespace

Expected<std::unique_ptr<OptServer>>
startCompileServer(std::vector<std::string> command, const ToolFiles &files) {
  append_values(command, "--mlir-disable-threading",
                "--pass-pipeline=" +
                    printPipeline(PassCall{server::kPassName}));
  auto process = ServerProcess::start(command, files);
  if (!process)
    return process.takeError();
  return std::make_unique<CompileServer>(std::move(*process));
}

} // namespace bufsmith
