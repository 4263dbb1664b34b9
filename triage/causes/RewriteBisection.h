// Finds the pattern or fold with which a pass goes wrong.

#ifndef BUFSMITH_TRIAGE_CAUSES_REWRITEBISECTION_H
#define BUFSMITH_TRIAGE_CAUSES_REWRITEBISECTION_H

#include "oracles/Check.h"
#include "triage/causes/RootCause.h"

namespace bufsmith {

enum class StepSearch : uint8_t {
  /// Finds the first wrong step, even if a later one makes the IR right again.
  Linear,
  Binary,
};

/// Searches the steps of the greedy driver in the pass of `failure`, which is
/// wrong code or invalid IR. Returns the pattern after which the IR is first
/// wrong, or else the folds between two patterns, any of which may be at fault.
/// Returns none if the pass has no such steps. The linked MLIR stands in for a
/// target that cannot trace them, if it fails in the same way.
std::vector<FaultyRewrite> bisectRewrites(CheckContext &checkContext,
                                          const TestCase &testCase,
                                          const Verdict &failure,
                                          StepSearch search);

} // namespace bufsmith

#endif // BUFSMITH_TRIAGE_CAUSES_REWRITEBISECTION_H
