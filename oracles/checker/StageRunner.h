// Compiles a test case stage by stage on one build, and applies the oracles to
// the output of each stage.

#ifndef BUFSMITH_ORACLES_CHECKER_STAGERUNNER_H
#define BUFSMITH_ORACLES_CHECKER_STAGERUNNER_H

#include "interpreter/Bufferized.h"
#include "interpreter/HashLog.h"
#include "oracles/Check.h"

namespace bufsmith {

/// How far a compilation got, and what the oracles said.
struct StageResult {
  /// A finding does not name the pass at fault yet, unless `isLocalized`.
  Verdict verdict;
  bool isLocalized = false;
  /// The number of passes that ran.
  size_t passCount = 0;
  /// Null if the last of those passes gave no valid output.
  mlir::OwningOpRef<mlir::ModuleOp> output;
  /// The output of each pass, if they ran one by one. A failure that depends on
  /// the heap may not repeat, so localisation uses these.
  std::vector<mlir::OwningOpRef<mlir::ModuleOp>> passOutputs;
};

class StageRunner {
public:
  /// Runs the source on each of its inputs, and hashes its large ops.
  StageRunner(CheckContext &checkContext, Target &target,
              const TestCase &program, CheckMode mode);

  /// Compiles `source`, which is the program or its twin, with the first
  /// `passCount` passes. Stops at the first stage that has a finding.
  StageResult runStages(mlir::ModuleOp source, size_t passCount,
                        OutputObserver observer = nullptr);

  /// Applies each oracle for stages to the `output` of the first `passCount`
  /// passes. `isSuspect` says that a later stage is known to fail.
  Verdict runOracles(mlir::ModuleOp source, mlir::ModuleOp output,
                     size_t passCount, bool isSuspect = false);

  /// How to run input `inputIndex` on the `output` of the first `passCount`
  /// passes.
  RunOptions getRunOptions(size_t passCount, size_t inputIndex,
                           mlir::ModuleOp output) const;
  /// The same, for many inputs: `levels` belongs to the output.
  RunOptions getRunOptions(size_t passCount, size_t inputIndex,
                           LevelInference &levels) const;

  /// Replaces each entry of `expected` that depends on a hashed op by the
  /// result of an exact run.
  void makeExpectedExact();

  /// Whether the output is verified after each pass.
  bool isPassByPass() const { return mode != CheckMode::Quick; }

  CheckContext &checkContext;
  Target &target;
  const TestCase &testCase;
  const CheckMode mode;
  /// The outcome of the source for each input.
  std::vector<RunResult> expected;
  /// For each input, the ops that were hashed to compute `expected`.
  std::vector<HashLog> hashLogs;
  /// Shared by the exact runs that follow `makeExpectedExact`, if that replaced
  /// an entry of `expected`.
  std::unique_ptr<HashLog> exactLog;
  /// If the inputs were generated, the first op of each outermost block of the
  /// source that none of them executes.
  std::vector<mlir::Operation *> unexecutedOps;
};

} // namespace bufsmith

#endif // BUFSMITH_ORACLES_CHECKER_STAGERUNNER_H
