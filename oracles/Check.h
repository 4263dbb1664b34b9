// The one function that checks a test case, for every command.

#ifndef BUFSMITH_ORACLES_CHECK_H
#define BUFSMITH_ORACLES_CHECK_H

#include "generators/twins/Twins.h"
#include "ir/TestCase.h"
#include "oracles/Verdict.h"
#include "support/RunIsolated.h"
#include "targets/Target.h"

namespace bufsmith {

/// The compilers and settings that test cases are checked with.
struct CheckContext {
  mlir::MLIRContext &context;
  Semantics &semantics;
  Target &target;
  /// The passes besides MLIR's own after which nothing may leak.
  std::vector<std::string> deallocators;
  /// The CPU time after which a pass is suspected to hang on a small program.
  Seconds timeout{2};
  /// The build to compare with, if any. A crash of either build must then not
  /// end this process.
  Target *baseline = nullptr;
  /// The linked MLIR, unless `target` is that itself. Triage reduces on it what
  /// it shares with `target`.
  Target *reference = nullptr;

  /// Whether nothing may leak after `pass`.
  bool isDeallocator(const PassCall &pass) const {
    return getPassRole(pass.name) == PassRole::Deallocator ||
           hasTrait(pass.name, PassTrait::InsertsDeallocations) ||
           llvm::is_contained(deallocators, pass.name);
  }

  /// The same settings for `other`, with no baseline or reference.
  CheckContext withTarget(Target &other) const {
    return {context, semantics, other, deallocators, timeout};
  }
};

enum class CheckMode : uint8_t {
  /// Verifies and runs the output at the end of each stage.
  Quick,
  /// Also verifies after each pass, and parses the printed output again.
  Thorough,
  /// Also lists the program before and after the pass at fault.
  Explained,
};

/// Sees the output of each bufferizer, for the program but not for its twin.
using OutputObserver = llvm::function_ref<void(mlir::ModuleOp output)>;

/// Checks `testCase` in this process, which the compiler may take down. Its
/// pipeline must be resolved.
Verdict checkTestCase(CheckContext &checkContext, const TestCase &testCase,
                      CheckMode mode, OutputObserver observer = nullptr);

/// The part of `checkTestCase` that concerns one build.
Verdict checkOnTarget(CheckContext &checkContext, Target &target,
                      const TestCase &testCase, CheckMode mode,
                      OutputObserver observer = nullptr);

/// Calls `checkTestCase` in a sandbox. After a timeout it tries once more, with
/// a far longer limit.
Verdict checkIsolated(CheckContext &checkContext, const TestCase &testCase,
                      CheckMode mode);

/// Resolves `passes`, which the target and the baseline must both accept, and
/// probes the role of each unknown pass. The results are cached, so call it
/// before forking workers.
llvm::Expected<Pipeline> resolvePipeline(CheckContext &checkContext,
                                         Passes passes);

/// Resolves, in place, a `pipeline` that came from a file. An empty one stands
/// for the default.
llvm::Error resolveStoredPipeline(CheckContext &checkContext,
                                  Pipeline &pipeline);

/// The limits for compiling a program of `opCount` ops. They grow steeply, as
/// the One-Shot analysis does.
ResourceLimits getResourceLimits(const CheckContext &checkContext, int opCount);

/// How to run a compiler's output on the input at `inputIndex`, for which the
/// source gave `reference`.
RunOptions getOutputRunOptions(const RunResult &reference, size_t inputIndex);

/// A phrase such as "crashes (Aborted)" or "does not finish".
std::string describeAbnormalExit(const ProcessResult &exit);

/// The verdict on a test case whose sandbox ended with `exit`.
Verdict diagnoseAbnormalExit(const ProcessResult &exit);

} // namespace bufsmith

#endif // BUFSMITH_ORACLES_CHECK_H
