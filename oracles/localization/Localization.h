// Finds the pass at fault for a failure, and explains the failure.

#ifndef BUFSMITH_ORACLES_LOCALIZATION_LOCALIZATION_H
#define BUFSMITH_ORACLES_LOCALIZATION_LOCALIZATION_H

#include "oracles/checker/StageRunner.h"

namespace bufsmith {

/// Takes the verdict of `result`, which came from compiling `source`. A finding
/// gets its pass and notes.
Verdict localizeFailure(StageRunner &runner, mlir::ModuleOp source,
                        StageResult &result);

inline Verdict runAndLocalize(StageRunner &runner, mlir::ModuleOp source,
                              size_t passCount) {
  StageResult result = runner.runStages(source, passCount);
  return localizeFailure(runner, source, result);
}

/// The program around the pass at fault.
struct FailingPass {
  /// The module that the pipeline started from.
  mlir::ModuleOp source;
  mlir::ModuleOp before;
  /// Null if the pass gave no valid output.
  mlir::ModuleOp after;
  /// The number of passes up to and including it.
  size_t passCount;
};

/// Adds the pass and notes to `verdict`.
Verdict explainFailure(StageRunner &runner, Verdict verdict,
                       FailingPass failing);

} // namespace bufsmith

#endif // BUFSMITH_ORACLES_LOCALIZATION_LOCALIZATION_H
