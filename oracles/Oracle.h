// The interface of an oracle, which looks at a compiler's output and says what
// is wrong with it. Each oracle has a file of its own, and a row in Oracle.cpp.

#ifndef BUFSMITH_ORACLES_ORACLE_H
#define BUFSMITH_ORACLES_ORACLE_H

#include "oracles/checker/Diagnosis.h"
#include "oracles/checker/StageRunner.h"

namespace bufsmith {

/// What an oracle is given.
struct StageOutput {
  /// It has the test case, the target and the outcomes of the source.
  StageRunner &runner;
  /// The module that was compiled: the program or its twin.
  mlir::ModuleOp source;
  mlir::ModuleOp output;
  /// The passes that have run.
  Passes passes;
  /// A later stage is known to fail, and the pass at fault is being sought.
  bool isSuspect = false;
  /// Summed over the inputs. `checkExecution` sets it.
  std::optional<Allocations> allocations;
};

struct Oracle {
  enum Scope : uint8_t {
    /// It runs after each bufferizer and at the end. Localisation then finds
    /// the pass at fault.
    EachStage,
    /// It runs once, on right code, and names the pass at fault itself.
    WholePipeline,
  };

  Scope scope;
  /// Returns a finding or an inconclusive verdict, or else nothing.
  std::optional<Verdict> (*check)(StageOutput &stage);
};

/// The verdict of the first oracle of `scope` that has one.
std::optional<Verdict> applyOracles(Oracle::Scope scope, StageOutput &stage);

std::optional<Verdict> checkRoundTrip(StageOutput &stage);
std::optional<Verdict> checkMemorySpaces(StageOutput &stage);
std::optional<Verdict> checkBoundaryLayouts(StageOutput &stage);
std::optional<Verdict> checkExecution(StageOutput &stage);
std::optional<Verdict> checkCopyFreedom(StageOutput &stage);
std::optional<Verdict> checkTwin(StageOutput &stage);

} // namespace bufsmith

#endif // BUFSMITH_ORACLES_ORACLE_H
