// The regression oracle: what does the target do worse than the baseline?

#ifndef BUFSMITH_ORACLES_BASELINEORACLE_H
#define BUFSMITH_ORACLES_BASELINEORACLE_H

#include "oracles/Check.h"

namespace bufsmith {

/// Checks on both builds. What the baseline gets wrong too has `inBaseline`.
Verdict checkAgainstBaseline(CheckContext &checkContext,
                             const TestCase &program, CheckMode mode,
                             OutputObserver observer);

/// Returns whether the builds' outputs for `testCase` differ while each build
/// repeats its own output `repeatCount` times. Several passes order their
/// output by addresses, so that even equal builds disagree.
bool confirmDifference(CheckContext &checkContext, const TestCase &testCase,
                       int repeatCount);

/// The first of count, copies and peak memory in which `actual` is above
/// `limit`, as a finding without a pass. `reference` is the baseline or the
/// budget, whichever `limit` is from.
std::optional<Verdict>
findExcess(const Allocations &actual, const Allocations &limit,
           CountReference reference = CountReference::Baseline);

} // namespace bufsmith

#endif // BUFSMITH_ORACLES_BASELINEORACLE_H
