// The ways to compile with a `*-opt` that are faster than starting it each
// time.

#ifndef BUFSMITH_TARGETS_SERVER_OPTSERVER_H
#define BUFSMITH_TARGETS_SERVER_OPTSERVER_H

#include "targets/OptTool.h"
#include "targets/server/ToolFiles.h"

namespace bufsmith {

/// Usable in any fork of the process that started it. If the server itself
/// fails, or the tool is rebuilt, `compile` reports a resource failure.
class OptServer {
public:
  virtual ~OptServer() = default;

  /// For an empty `input`, only the result's `pipeline` is meaningful.
  virtual OptResult compile(llvm::StringRef input,
                            const OptRequest &request) = 0;

  /// Whether it sets `OptResult::failure`, and supports `checksRoundTrip` and
  /// `lastRewriteStep`.
  virtual bool reportsFailures() const { return false; }
  /// Whether it supports `OptRequest::usesBytecode`.
  virtual bool supportsBytecode() const { return false; }
};

/// `command` is a tool that has the server's pass, linked or from a plugin.
llvm::Expected<std::unique_ptr<OptServer>>
startCompileServer(std::vector<std::string> command, const ToolFiles &files);

llvm::Expected<std::unique_ptr<OptServer>>
startForkServer(std::vector<std::string> command, const ToolFiles &files);

struct MethodSelection {
  /// Null for one process per compilation.
  std::unique_ptr<OptServer> server;
  /// The method, and how to get a faster one.
  std::string description;
};

/// Starts the fastest server that does not bypass `command`. An empty
/// `mlirDirectory` is searched beside the tool; any other must work.
llvm::Expected<MethodSelection>
selectMethod(const std::vector<std::string> &command,
             llvm::StringRef mlirDirectory);

} // namespace bufsmith

#endif // BUFSMITH_TARGETS_SERVER_OPTSERVER_H
