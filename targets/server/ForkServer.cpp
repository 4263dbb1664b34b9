// The client of runtime/ForkServerPreload.cpp. The command line is parsed
// before the fork, so each input carries its pipeline as a reproducer resource.

#include "targets/server/CrashReport.h"
#include "targets/server/EmbeddedFiles.h"
#include "targets/server/OptServer.h"
#include "targets/server/WorkerConnection.h"
#include "targets/server/runtime/ForkServerProtocol.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"

#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace bufsmith {
namespace {

/// A worker parses and prints, which is no pass's time.
constexpr Seconds kParsingTime{0.5};

/// The parser loads the dialect that prefixes an attribute's name, if the tool
/// has it.
std::string getWarmUpText() {
  std::string text = "#dialects = {builtin.unit";
  for (StringRef dialect : server::kPreloadedDialects)
    text += (", " + dialect + ".unit").str();
  text += "}";
  text.resize(server::kWarmUpFileSize, ' ');
  return text;
}

/// The tool prints a resource that it does not know at the end of its output.
std::string appendResources(StringRef input, const OptRequest &request) {
  std::string text = input.str();
  raw_string_ostream stream(text);
  stream << "\n{-# external_resources: {mlir_reproducer: {pipeline: \"";
  printEscapedString(printPipeline(request.passes), stream);
  stream << "\", verify_each: " << toStringRef(request.verifyEach)
         << "}, bufsmith: {padding: \"";
  // Longer than the tool's output buffer.
  for (size_t size = 0; size < 2 * sys::Process::getPageSizeEstimate();
       size += server::kEndMarker.size())
    stream << server::kEndMarker;
  // The lexer skips the rest of the input file faster as a comment.
  stream << "\"}} #-}\n//";
  return text;
}

/// Returns an empty string if `output` is incomplete.
std::string removePadding(StringRef output) {
  if (!output.contains(server::kEndMarker))
    return "";
  StringRef module = output.rsplit("external_resources: {").first.trim();
  if (module.consume_back("{-#"))
    return module.str();
  // Dialect resources precede it in the same section.
  return (module.rtrim(',') + "\n#-}").str();
}

class ForkServer : public OptServer {
public:
  ForkServer(std::unique_ptr<ServerProcess> genericProcess,
             std::unique_ptr<ServerProcess> customProcess, OptTool tool)
      : genericProcess(std::move(genericProcess)),
        customProcess(std::move(customProcess)), tool(std::move(tool)) {}

  OptResult compile(StringRef input, const OptRequest &request) override {
    ServerProcess &process =
        request.printsCustomForm ? *customProcess : *genericProcess;
    std::string text = appendResources(input, request);
    if (text.size() > server::kInputFileSize ||
        input.contains(server::kEndMarker)) {
      OptResult result = tool.run(input, request);
      process.getTool().requireUnchanged();
      return result;
    }
    ResourceLimits limits = Sandbox::getLimits();
    limits.time += kParsingTime;
    WorkerConnection connection(process);
    std::string output;
    ProcessResult exit = *connection.exchange(
        text, output, WorkerConnection::Framing::Stream, limits);
    OptResult result;
    readToolLog(connection.readLog(), result);
    if (exit.cause == ProcessResult::Finished) {
      result.output = removePadding(output);
      if (!result.output.empty() ||
          isDiagnosedFailure(WEXITSTATUS(connection.getState().waitStatus),
                             result.log))
        return result;
      exit.cause = ProcessResult::Crashed;
    }
    exit.log = getCrashMessage(result.log);
    result.abnormalExit = std::move(exit);
    return result;
  }

private:
  /// The form of the output is an option on the command line.
  std::unique_ptr<ServerProcess> genericProcess;
  std::unique_ptr<ServerProcess> customProcess;
  /// For the inputs that a worker cannot take.
  OptTool tool;
};

} // namespace

Expected<std::unique_ptr<OptServer>>
startForkServer(std::vector<std::string> command, const ToolFiles &files) {
  OptTool tool(command);
  int warmUpFile = createMemoryFile(getWarmUpText());
  int inputFile = createMemoryFile(std::string(server::kInputFileSize, ' '),
                                   server::kInputFileName);
  scope_exit closeFiles([&] {
    close(warmUpFile);
    close(inputFile);
  });
  // The user's own --irdl-file overrides ours, and then no server starts.
  command.insert(command.begin() + 1,
                 "--irdl-file=" + getDescriptorPath(warmUpFile));
  append_values(command, getDescriptorPath(inputFile), "--run-reproducer",
                "--dump-pass-pipeline", "--mlir-disable-threading",
                "--mlir-print-op-on-diagnostic=false");
  auto customProcess =
      ServerProcess::start(command, files, getForkServerLibrary());
  if (!customProcess)
    return customProcess.takeError();
  append_values(command, "--mlir-print-op-generic", "--mlir-print-debuginfo");
  auto genericProcess =
      ServerProcess::start(command, files, getForkServerLibrary());
  if (!genericProcess)
    return genericProcess.takeError();
  auto server = std::make_unique<ForkServer>(
      std::move(*genericProcess), std::move(*customProcess), std::move(tool));
  if (server->compile("", {}).output.empty())
    return createStringError("its workers print no module");
  return server;
}

} // namespace bufsmith
