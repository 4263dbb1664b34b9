#include "reports/StockTools.h"

#include "reports/Markup.h"
#include "support/Files.h"
#include "support/Subprocess.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace bufsmith {

std::string describeBuild(const CompilerIdentity &compiler) {
  std::string text = formatCodeSpan(compiler.version.empty()
                                        ? sys::path::filename(compiler.program)
                                        : StringRef(compiler.version));
  if (!compiler.buildId.empty())
    text += ", build ID " + formatCodeSpan(compiler.buildId);
  return text;
}

StockTools::StockTools(const CompilerIdentity &compiler,
                       StringRef toolDirectory) {
  // Resolve a link such as `mlir-opt-19`, to find the tools of the same build.
  SmallString<128> path(toolDirectory);
  sys::path::append(path, "mlir-opt");
  if (!compiler.program.empty() && sys::fs::real_path(compiler.path, path))
    path = compiler.path;
  searchPath = join_items(":", sys::path::parent_path(path), toolDirectory);
  optCommand = quoteShellWord(sys::path::filename(path));
  for (const std::string &argument : compiler.arguments)
    optCommand += " " + quoteShellWord(argument);

  isInstalled = sys::fs::can_execute(path);
  CompilerIdentity tool{.version = compiler.version};
  if (isInstalled) {
    tool = identifyCompiler(std::string(path), {});
    // The line after the version says whether assertions are enabled.
    std::string versionText =
        runCommands(optCommand + " --version").standardOutput;
    for (StringRef line : split(versionText, '\n'))
      if (line.contains(" build"))
        tool.version += ", " + line.trim().rtrim('.').str();
  }
  build = describeBuild(tool);
}

CommandOutput
StockTools::runCommands(StringRef commands,
                        const std::map<std::string, std::string> &files) const {
  SmallString<128> directory;
  if (std::error_code error =
          sys::fs::createUniqueDirectory("bufsmith-draft", directory))
    reportResourceFailure("cannot create a temporary directory: " +
                          error.message());
  scope_exit removeDirectory(
      [&] { std::ignore = sys::fs::remove_directories(directory); });
  for (const auto &[name, contents] : files)
    if (Error error = writeFile(directory + "/" + name, contents))
      reportResourceFailure(toString(std::move(error)));

  // Without `--foreground`, `timeout` leaves the process group that has the
  // memory limit.
  constexpr StringLiteral kPreamble = R"(
    cd "$1" || exit
    PATH=$2:$PATH
    set -o pipefail
    ulimit -c 0
    timeout() { command timeout --foreground "$@"; }
  )";
  Expected<ProcessResult> result = Subprocess{
      .arguments = {"/usr/bin/env", "bash", "-c", (kPreamble + commands).str(),
                    "bash", std::string(directory), searchPath},
      .environment = {"LLVM_DISABLE_SYMBOLIZATION=1"},
      .limits = {.time = Seconds(30)}}.run();
  if (!result)
    reportResourceFailure(toString(result.takeError()));
  // Bash reports each killed job, with process IDs, after the tools' output.
  StringRef log = result->log;
  return {.status = result->status,
          .exceededLimits = result->cause == ProcessResult::TimedOut ||
                            result->cause == ProcessResult::OutOfMemory,
          .standardOutput = std::move(result->reply),
          .standardError = log.split("bash: line ").first.str()};
}

} // namespace bufsmith
