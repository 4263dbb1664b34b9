// Runs a `*-opt` program once for each request.

#ifndef BUFSMITH_TARGETS_OPTTOOL_H
#define BUFSMITH_TARGETS_OPTTOOL_H

#include "ir/Pipeline.h"
#include "support/Sandbox.h"
#include "targets/server/runtime/Protocol.h"

namespace bufsmith {

/// Why a pass gave no output, according to a compile server.
struct PassFailure {
  server::Status status;
  std::string pass;
  std::string diagnostic;
  /// As an attribute; empty if there was no diagnostic.
  std::string location;
};

/// What the tool made of one input.
struct OptResult {
  /// By default in generic form, with locations. Empty if the tool failed.
  std::string output;
  /// The passes as the tool spells them, once it has accepted input and passes.
  std::optional<std::string> pipeline;
  /// The tool's diagnostics.
  std::string log;
  /// How the process ended, if it crashed or hung.
  std::optional<ProcessResult> abnormalExit;
  std::optional<PassFailure> failure;
  /// With a `lastRewriteStep`, the tracer's rewrites.
  std::vector<std::string> rewrites;
};

/// Moves the tool's dump of its pipeline out of `log`, into `result`.
void readToolLog(llvm::StringRef log, OptResult &result);

struct OptRequest {
  Passes passes;
  bool verifyEach = true;
  /// Prints with the ops' own printers, and without locations.
  bool printsCustomForm = false;

  // Only a compile server has these.

  /// The input and the output are bytecode.
  bool usesBytecode = false;
  /// Each verification also prints the custom form and parses it again.
  /// With no passes, checks the input, and gives no output.
  bool checksRoundTrip = false;
  /// The output is the IR after this step of a `server::RewriteTracer`.
  std::optional<int32_t> lastRewriteStep;
};

/// Returns whether a tool that exited without output reported an error, as
/// opposed to crashing.
bool isDiagnosedFailure(int exitStatus, llvm::StringRef log);

class OptTool {
public:
  /// `command` is the program's path and its own arguments.
  explicit OptTool(std::vector<std::string> command)
      : command(std::move(command)) {}

  OptResult run(llvm::StringRef text, const OptRequest &request) const;

private:
  std::vector<std::string> command;
};

} // namespace bufsmith

#endif // BUFSMITH_TARGETS_OPTTOOL_H
