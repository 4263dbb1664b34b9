// Determines the root cause of a reduced failure.

#ifndef BUFSMITH_TRIAGE_CAUSES_CAUSEANALYSIS_H
#define BUFSMITH_TRIAGE_CAUSES_CAUSEANALYSIS_H

#include "oracles/Check.h"
#include "triage/causes/Trigger.h"

namespace bufsmith {

/// Returns the root cause that `failure` and its `trigger` show without any
/// further compilation.
RootCause getUnrepairedCause(const Verdict &failure, const Trigger &trigger);

/// Returns the root cause of `failure` if it does not repeat on every heap.
RootCause getHeapDependentCause(const Verdict &failure, const Trigger &trigger);

/// Searches, in a sandbox, for the repair that removes `failure` from the test
/// case `reduced`.
RootCause identifyRootCause(CheckContext &checkContext, const TestCase &reduced,
                            const Verdict &failure);

} // namespace bufsmith

#endif // BUFSMITH_TRIAGE_CAUSES_CAUSEANALYSIS_H
