// Finds the blocks of a program that its inputs do not execute.

#ifndef BUFSMITH_IR_COVERAGE_H
#define BUFSMITH_IR_COVERAGE_H

#include "interpreter/Program.h"

namespace bufsmith {

/// Returns the first op of each outermost block that has not been executed, in
/// the functions of `program` that have been called.
std::vector<mlir::Operation *> findUnexecutedOps(const Program &program);

/// Tracks which blocks of one entry point and its callees a set of runs
/// executes.
class BlockExecutionTracker {
public:
  BlockExecutionTracker(Program &program, mlir::Operation *entryPoint);

  /// Call it before each run.
  void startRun();
  /// Adds the blocks of the last run to the set. Returns true if one is new.
  bool addLastRun();
  bool isComplete() const { return unexecuted.empty(); }

private:
  void addRegion(DecodedRegion region);

  /// The first instruction of each block that is not in the set.
  llvm::SmallVector<Instruction *> unexecuted;
};

} // namespace bufsmith

#endif // BUFSMITH_IR_COVERAGE_H
