#include "targets/server/CrashReport.h"

#include "targets/server/ServerProcess.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace bufsmith {

static bool isSignalHandler(StringRef function) {
  return function.starts_with("SignalHandler(") ||
         function.starts_with("bufsmith::server::recordCrash(");
}

static bool isDriver(StringRef function) {
  return function.contains("bufsmith::server::") ||
         function.starts_with("performActions(") ||
         function.contains("splitAndProcessBuffer") ||
         function.contains("MlirOptMain(");
}

std::vector<std::string> symbolizeCrash(ArrayRef<ObjectAddress> frames) {
  std::vector<std::string> functions = symbolizeObjectAddresses(frames);
  if (auto handler = find_if(functions, isSignalHandler);
      handler != functions.end())
    functions.erase(functions.begin(), handler + 1);
  functions.erase(find_if(functions, isDriver), functions.end());
  return functions;
}

std::string getCrashMessage(StringRef log) {
  constexpr size_t kMaxLogSize = 2000;
  auto [report, summary] = log.rsplit("SUMMARY: ");
  if (summary.empty())
    return log.take_back(kMaxLogSize).str();
  auto [sanitizer, details] = summary.split(' ');
  return (sanitizer + " " + getToken(details).first).str();
}

std::string getSanitizerOptions() {
  return sys::Process::GetEnv("ASAN_OPTIONS").value_or("") +
         ":abort_on_error=1:symbolize=0:detect_leaks=0"
         ":verify_asan_link_order=0";
}

const std::string &getNullSymbolizerPath() {
  static const std::string path = getDescriptorPath(createMemoryFile(
      "#!/bin/sh\n"
      "while read -r _; do printf '??\\n??:0:0\\n\\n'; done\n"));
  return path;
}

std::vector<ObjectAddress> parseObjectAddresses(StringRef log) {
  // A sanitizer's own dump is indented by four spaces.
  static const Regex frame(
      R"(^ {0,2}#[0-9]+ 0x[0-9a-f]+ \((.*)\+(0x[0-9a-f]+)\)$)");
  std::vector<ObjectAddress> frames;
  for (StringRef line : split(log, '\n')) {
    SmallVector<StringRef, 3> match;
    uint64_t address = 0;
    if (frame.match(line, &match) && to_integer(match[2], address))
      frames.push_back({match[1].str(), address});
  }
  return frames;
}

} // namespace bufsmith
