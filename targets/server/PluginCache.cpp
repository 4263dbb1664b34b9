#include "targets/server/PluginCache.h"

#include "support/Files.h"
#include "support/Subprocess.h"
#include "targets/server/EmbeddedFiles.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace bufsmith {

constexpr ResourceLimits kBuildLimits{.time = Seconds(600),
                                      .bytes = int64_t{8} << 30};

static std::string computeCacheKey(const ToolFiles &tool,
                                   StringRef mlirDirectory) {
  std::string inputs = tool.getBuildIds() + mlirDirectory.str();
  for (const EmbeddedFile &file : getPluginSources())
    inputs += file.contents;
  return utohexstr(xxh3_64bits(inputs), /*LowerCase=*/true, /*Width=*/16);
}

/// Builds `pluginPath` in `directory`, or leaves a log there.
static Error buildPlugin(const ToolFiles &tool, StringRef mlirDirectory,
                         const std::string &directory, StringRef pluginPath) {
  ErrorOr<std::string> cmake = sys::findProgramByName("cmake");
  if (!cmake)
    return createStringError("cmake is not in PATH");
  WithColor::note(errs(), "bufsmith")
      << "building the compile server for '" << tool.getExecutablePath()
      << "' in " << directory << '\n';
  for (const EmbeddedFile &file : getPluginSources())
    if (Error error = writeFile(directory + "/" + file.name, file.contents))
      return error;
  // An interrupted or failed build may have left its configuration.
  std::string buildDirectory = directory + "/build";
  auto removeBuild = [&] {
    std::ignore = sys::fs::remove_directories(buildDirectory);
  };
  removeBuild();
  scope_exit cleanUp(removeBuild);

  std::string log;
  for (const std::vector<std::string> &arguments :
       {std::vector<std::string>{*cmake, "-S", directory, "-B", buildDirectory,
                                 "-DMLIR_DIR=" + mlirDirectory.str(),
                                 "-DTOOL_PATH=" + tool.getExecutablePath()},
        {*cmake, "--build", buildDirectory}}) {
    Expected<ProcessResult> exit =
        Subprocess{.arguments = arguments, .limits = kBuildLimits}.run();
    if (!exit)
      return exit.takeError();
    log += exit->reply + exit->log;
  }
  if (!sys::fs::rename(buildDirectory + "/libserver.so", pluginPath))
    return Error::success();
  std::string logPath = directory + "/build.log";
  if (Error error = writeFile(logPath, log))
    return error;
  return createStringError("see " + logPath);
}

Expected<std::string> getOrBuildPlugin(const ToolFiles &tool,
                                       StringRef mlirDirectory) {
  SmallString<256> path;
  if (!sys::path::cache_directory(path))
    return createStringError("neither XDG_CACHE_HOME nor HOME is set");
  std::string key = computeCacheKey(tool, mlirDirectory);
  sys::path::append(path, "bufsmith", "server-" + key);
  std::string directory(path);
  std::string pluginPath = directory + "/libserver.so";
  if (sys::fs::exists(pluginPath))
    return pluginPath;
  // A failure is recorded in the environment, so that the processes of this run
  // do not repeat the build, while the next run does.
  std::string failureVariable = "BUFSMITH_SERVER_FAILURE_" + key;
  if (const char *failure = std::getenv(failureVariable.c_str()))
    return createStringError(Twine(failure));

  if (Error error = createDirectory(directory))
    return error;
  std::error_code openError;
  raw_fd_ostream lockFile(directory + "/lock", openError);
  if (openError)
    return createFileError(directory, openError);
  Expected<sys::fs::FileLocker> lock = lockFile.lock();
  if (!lock)
    return createFileError(directory, lock.takeError());
  if (!sys::fs::exists(pluginPath))
    if (Error error = buildPlugin(tool, mlirDirectory, directory, pluginPath)) {
      std::string failure = toString(std::move(error));
      setenv(failureVariable.c_str(), failure.c_str(), /*replace=*/1);
      return createStringError(failure);
    }
  return pluginPath;
}

} // namespace bufsmith
