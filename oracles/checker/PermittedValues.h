// Differences between two runs that the source program permits.

#ifndef BUFSMITH_ORACLES_CHECKER_PERMITTEDVALUES_H
#define BUFSMITH_ORACLES_CHECKER_PERMITTEDVALUES_H

#include "interpreter/Interpreter.h"
#include "ir/Pipeline.h"
#include "oracles/Verdict.h"

namespace bufsmith {

/// A finished run, and what is needed to repeat it.
struct RepeatableRun {
  mlir::Operation *module;
  RunOptions options;
  const RunResult &outcome;
};

/// Replaces each element of `actual` that `source` permits by the value in
/// `source.outcome`. `output`, if not null, is a run of the program that
/// computed `actual`, whose rounding errors are permitted too. An element with
/// no known range is also replaced, and an `Unsupported` verdict is returned.
std::optional<Verdict>
replacePermittedValues(Semantics &semantics, const Invocation &invocation,
                       Passes passes, const RepeatableRun &source,
                       const RepeatableRun *output, RunResult &actual);

/// Like `compareRuns`, but accepts the values that the fastmath flags and NaNs
/// of `source` permit, and the reductions that its schedule asks `passes` to
/// reorder. Runs that agree are not repeated.
std::optional<Verdict> compareWithPermittedValues(Semantics &semantics,
                                                  const Invocation &invocation,
                                                  Passes passes,
                                                  const RepeatableRun &source,
                                                  const RepeatableRun &output);

} // namespace bufsmith

#endif // BUFSMITH_ORACLES_CHECKER_PERMITTEDVALUES_H
