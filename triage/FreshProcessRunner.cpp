#include "triage/FreshProcessRunner.h"

#include "support/Files.h"
#include "support/Subprocess.h"

#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace bufsmith {

/// Far above what `check` allows itself, and what a user's script should need.
constexpr ResourceLimits kProgramLimits{.time = Seconds(3600),
                                        .bytes = int64_t{1} << 40};

ProcessResult runOnText(ArrayRef<std::string> words, StringRef text,
                        int variant) {
  // The C library rounds sizes to 16 bytes.
  std::string prefix = "bufsmith" + std::string(size_t{16} * variant, '_');
  SmallString<128> path;
  if (std::error_code error =
          sys::fs::createTemporaryFile(prefix, "mlir", path)) {
    sys::path::system_temp_directory(/*erasedOnReboot=*/true, path);
    reportResourceFailure("cannot create a temporary file in " + path + ": " +
                          error.message());
  }
  FileRemover remover(path);
  if (Error error = writeFile(path, text))
    reportResourceFailure(toString(std::move(error)));
  Subprocess process{.arguments = words, .limits = kProgramLimits};
  process.arguments.emplace_back(path);
  Expected<ProcessResult> exit = process.run();
  if (!exit)
    reportResourceFailure("cannot start '" + words.front() +
                          "': " + toString(exit.takeError()));
  return std::move(*exit);
}

Verdict checkInNewProcess(CheckCommand check, StringRef text, int variant) {
  check.emplace_back("--json");
  ProcessResult result = runOnText(check, text, variant);
  if (std::optional<Verdict> verdict =
          expectedToOptional(json::parse<Verdict>(result.reply)))
    return std::move(*verdict);
  reportResourceFailure("cannot check a program in a new process (status " +
                        Twine(result.status) +
                        "): " + StringRef(result.log).trim());
}

std::optional<bool> confirmRegression(const CheckCommand &check,
                                      StringRef text) {
  // Between equal builds, a run shows a regression with a chance of at most
  // 1/4.
  constexpr int kConsecutiveCount = 4;
  constexpr int kMaxRunCount = 16;
  int regressionCount = 0;
  bool hasOkRun = false;
  for (int runCount = 1; runCount <= kMaxRunCount; ++runCount) {
    Verdict verdict = checkInNewProcess(check, text, runCount);
    if (verdict.inBaseline ||
        verdict.baselineRelation == BaselineRelation::FixedFailure ||
        verdict.baselineRelation == BaselineRelation::FewerAllocations)
      return false;
    hasOkRun |= verdict.verdictKind == VerdictKind::Ok;
    regressionCount += verdict.isNewFinding();
    if (regressionCount >=
        (regressionCount == runCount ? 1 : 2) * kConsecutiveCount)
      return true;
  }
  return hasOkRun ? std::optional(false) : std::nullopt;
}

CheckCommand withShortTimeout(CheckCommand check, Seconds timeout) {
  llvm::erase_if(check,
                 [](StringRef word) { return word.starts_with("--timeout="); });
  check.push_back(formatv("--timeout={0:f3}s", timeout.count()));
  return check;
}

/// The C library reads this variable only when a process starts.
constexpr StringLiteral kTunables = "GLIBC_TUNABLES";

static CheckCommand withTunables(CheckCommand check, StringRef tunables) {
  check.insert(check.begin(),
               {"/usr/bin/env", (kTunables + "=" + tunables).str()});
  return check;
}

CheckCommand withPoisonedHeap(CheckCommand check) {
  // The allocator does not overwrite the blocks in its caches.
  return withTunables(std::move(check),
                      "glibc.malloc.tcache_count=0:"
                      "glibc.malloc.mxfast=0:glibc.malloc.perturb=165");
}

Verdict recheckCrashOnOtherHeap(CheckCommand check, StringRef text,
                                Verdict crash) {
  if (!crash.isFindingOf(FailureKind::Crash) || sys::Process::GetEnv(kTunables))
    return crash;
  check = withTunables(std::move(check), "glibc.malloc.tcache_count=0");

  // On that heap the pass may hang, which would say nothing more.
  Verdict other = checkInNewProcess(withShortTimeout(std::move(check)), text);
  if (!other.isFinding() || !isWrongCode(other.kind) ||
      other.pass != crash.pass)
    return crash;
  other.notes.push_back(
      {.text = "the pass may also crash on this program, in " + crash.symptom});
  return other;
}

} // namespace bufsmith
