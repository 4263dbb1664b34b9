#include "reports/store/TestedConfiguration.h"

#include "support/Subprocess.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace bufsmith {

bool CompilerIdentity::hasSameCommand(const CompilerIdentity &other) const {
  return (program == other.program || path == other.path) &&
         arguments == other.arguments;
}

std::string CompilerIdentity::str() const {
  std::string name = program.empty() ? "the linked MLIR" : "'" + program + "'";
  return arguments.empty() ? name : name + " with " + join(arguments, " ");
}

static std::string readBuildId(StringRef path) {
  auto file = expectedToOptional(object::ObjectFile::createObjectFile(path));
  return file ? toHex(object::getBuildID(file->getBinary()), /*LowerCase=*/true)
              : "";
}

/// Returns the first line of `path --version` that contains "version", or an
/// empty string.
static std::string readVersion(const std::string &path) {
  Subprocess process{.arguments = {path, "--version"}};
  std::string output =
      expectedToOptional(process.run()).value_or(ProcessResult()).reply;
  for (StringRef line : split(output, '\n'))
    if (line.contains_insensitive("version"))
      return toValidUTF8(line.trim());
  return "";
}

CompilerIdentity identifyCompiler(const std::optional<std::string> &program,
                                  ArrayRef<std::string> arguments) {
  CompilerIdentity compiler;
  transform(arguments, std::back_inserter(compiler.arguments), toValidUTF8);
  if (!program) {
    compiler.version = "LLVM version " LLVM_VERSION_STRING;
    compiler.buildId =
        readBuildId(sys::fs::getMainExecutable(nullptr, nullptr));
    return compiler;
  }
  ErrorOr<std::string> resolvedPath = sys::findProgramByName(*program);
  SmallString<128> path(resolvedPath ? *resolvedPath : *program);
  std::ignore = sys::fs::make_absolute(path);
  sys::path::remove_dots(path);
  compiler.program = toValidUTF8(*program);
  compiler.path = toValidUTF8(path);
  compiler.version = readVersion(std::string(path));
  compiler.buildId = readBuildId(path);
  return compiler;
}

TestedConfiguration makeConfiguration(std::vector<std::string> options) {
  transform(options, options.begin(), toValidUTF8);
  return {.date = formatv("{0:%FT%TZ}", sys::toUtcTime(std::time(nullptr))),
          .bufsmithVersion = BUFSMITH_VERSION,
          .options = std::move(options)};
}

void addConfiguration(std::vector<TestedConfiguration> &history,
                      TestedConfiguration configuration) {
  erase_if(history, [&](TestedConfiguration earlier) {
    std::string date = std::exchange(earlier.date, configuration.date);
    if (earlier != configuration)
      return false;
    configuration.date = std::max(configuration.date, date);
    return true;
  });
  history.insert(upper_bound(history, configuration), configuration);
}

} // namespace bufsmith
