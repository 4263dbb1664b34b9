// The crash and hang oracles: checks in a sandbox, and interprets its exit.

#include "oracles/Check.h"
#include "oracles/checker/Diagnosis.h"
#include "oracles/localization/Blame.h"
#include "oracles/localization/Symptom.h"
#include "support/Backtrace.h"

#include <csignal>
#include <cstring>

using namespace llvm;

namespace bufsmith {

/// How much longer the second run of a timeout may take.
constexpr int kTimeoutMultiplier = 10;

ResourceLimits getResourceLimits(const CheckContext &checkContext, int ops) {
  double hundreds = std::min(ops / 100.0, 4.0);
  return {.time = checkContext.timeout *
                  (1 + (hundreds * hundreds * hundreds / 2))};
}

std::string describeAbnormalExit(const ProcessResult &exit) {
  switch (exit.cause) {
  case ProcessResult::TimedOut:
    return "does not finish";
  case ProcessResult::OutOfMemory:
    return "runs out of memory";
  case ProcessResult::Killed:
    return "is killed from outside";
  default:
    break;
  }
  std::string text =
      exit.signal ? formatv("crashes ({0})", strsignal(exit.signal)).str()
                  : "ends the process";
  // Such as "LLVM ERROR: ..." or a failed assertion.
  StringRef log = StringRef(exit.log).trim();
  if (!log.empty())
    text += ": " + log.substr(log.rfind('\n') + 1).str();
  return text;
}

Verdict diagnoseAbnormalExit(const ProcessResult &exit) {
  std::vector<std::string> functions = exit.functions;
  if (exit.cause == ProcessResult::Crashed && functions.empty())
    functions = symbolizeFrames(exit.frames);
  if (exit.pass.empty() && exit.cause == ProcessResult::OutOfMemory)
    return {.verdictKind = VerdictKind::Unsupported,
            .message =
                formatv("running it takes more than the limit of {0} GiB",
                        kMaxNonCompilerBytes >> 30)};
  if (exit.pass.empty() || exit.cause == ProcessResult::Killed) {
    erase(functions, "");
    return {.verdictKind = VerdictKind::InternalError,
            .message = (exit.pass.empty() ? "bufsmith " : "the compiler ") +
                       describeAbnormalExit(exit) + "\n" +
                       join(ArrayRef(functions).take_front(10), "\n")};
  }
  Verdict verdict = makeFinding(
      exit.cause == ProcessResult::TimedOut ? FailureKind::Hang
                                            : FailureKind::Crash,
      exit.cause == ProcessResult::Crashed ? getCrashName(functions)
                                           : describeAbnormalExit(exit),
      "the pass " + describeAbnormalExit(exit));
  if (exit.cause == ProcessResult::Crashed && exit.signal == SIGABRT)
    verdict.symptom.insert(0, kAbortPrefix);
  if (std::string assertion = findAssertion(exit.log); !assertion.empty())
    verdict.symptom += kAssertionSeparator.str() + assertion;
  if (exit.overflowedStack)
    verdict.symptom = kEndlessRecursion;
  verdict.pass = exit.pass;
  std::vector<std::string> frames = selectRelevantFrames(functions);
  for (const std::string &frame : ArrayRef(frames).take_front(8))
    verdict.notes.push_back({.text = "in " + frame});
  if (exit.cause == ProcessResult::Crashed && !exit.overflowedStack)
    verdict.site = findRewriteFrame(frames);
  return verdict;
}

Verdict checkIsolated(CheckContext &checkContext, const TestCase &program,
                      CheckMode mode) {
  ResourceLimits budget =
      getResourceLimits(checkContext, countOps(*program.module));
  Seconds compilerTime{0};
  auto attempt = [&] {
    auto [exit, verdict] = runIsolated(
        budget, [&] { return checkTestCase(checkContext, program, mode); });
    compilerTime = exit.compilerTime;
    return verdict ? std::move(*verdict) : diagnoseAbnormalExit(exit);
  };
  Verdict verdict = attempt();
  if (verdict.isFindingOf(FailureKind::Hang)) {
    std::string slowPass = verdict.pass;
    budget.time *= kTimeoutMultiplier;
    verdict = attempt();
    if (verdict.verdictKind == VerdictKind::Ok)
      verdict.message =
          formatv("'{0}' is slow, not endless: compiling took {1:f1} s",
                  slowPass, compilerTime.count());
  }
  if (verdict.isFindingOf(FailureKind::Hang))
    verdict.message +=
        formatv(": it is endless, or at least still running after {0:f0} s",
                budget.time.count())
            .str();
  if (mode == CheckMode::Explained && verdict.isFinding() &&
      verdict.before.text.empty())
    verdict.before = printListing(*program.module, verdict.notes);
  return verdict;
}

} // namespace bufsmith
