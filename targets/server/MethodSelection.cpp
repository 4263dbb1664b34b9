#include "targets/server/OptServer.h"
#include "targets/server/PluginCache.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace bufsmith {

/// Returns the real path of the directory with the tool's `MLIRConfig.cmake`,
/// which is `requestedDirectory` unless that is empty.
static std::optional<std::string>
findMlirDirectory(const ToolFiles &tool, StringRef requestedDirectory) {
  std::string prefix = sys::path::parent_path(tool.getExecutablePath()).str();
  std::vector<std::string> candidates{prefix + "/../lib/cmake/mlir",
                                      prefix + "/../lib64/cmake/mlir"};
  if (!requestedDirectory.empty())
    candidates = {requestedDirectory.str()};
  for (const std::string &candidate : candidates)
    if (SmallString<256> path;
        sys::fs::exists(candidate + "/MLIRConfig.cmake") &&
        !sys::fs::real_path(candidate, path))
      return std::string(path);
  return std::nullopt;
}

static Expected<std::unique_ptr<OptServer>>
startPluginServer(std::vector<std::string> command, const ToolFiles &tool,
                  StringRef mlirDirectory) {
  Expected<std::string> plugin = getOrBuildPlugin(tool, mlirDirectory);
  if (!plugin)
    return createStringError("the compile server failed to build: " +
                             toString(plugin.takeError()));
  command.push_back("--load-pass-plugin=" + *plugin);
  Expected<std::unique_ptr<OptServer>> server =
      startCompileServer(std::move(command), tool);
  if (!server)
    return createStringError(
        "the compile server failed to start as a plugin (" +
        toString(server.takeError()) +
        "); link bufsmith::server into the tool");
  return server;
}

Expected<MethodSelection> selectMethod(const std::vector<std::string> &command,
                                       StringRef mlirDirectory) {
  ToolFiles tool(command);
  std::optional<std::string> directory = findMlirDirectory(tool, mlirDirectory);
  if (!directory && !mlirDirectory.empty())
    return createStringError("there is no MLIRConfig.cmake in '" +
                             mlirDirectory + "'");
  if (tool.isScript() || !tool.containsOptDriver())
    return MethodSelection{
        nullptr, "one process per compilation, because it is a wrapper; for a "
                 "faster method, name the *-opt executable itself"};

  if (auto linked = expectedToOptional(startCompileServer(command, tool)))
    return MethodSelection{std::move(*linked), "its linked compile server"};
  std::string hint = "for the faster compile server, name its lib/cmake/mlir "
                     "with --opt-mlir-dir or --baseline-mlir-dir, or link "
                     "bufsmith::server into it";
  if (directory) {
    auto server = startPluginServer(command, tool, *directory);
    if (server)
      return MethodSelection{std::move(*server), "the compile server"};
    if (!mlirDirectory.empty())
      return server.takeError();
    hint = toString(server.takeError());
  }
  auto server = startForkServer(command, tool);
  if (server)
    return MethodSelection{std::move(*server), "the fork server; " + hint};
  return MethodSelection{nullptr, "one process per compilation, because the "
                                  "fork server failed to start (" +
                                      toString(server.takeError()) + "); " +
                                      hint};
}

} // namespace bufsmith
