// The exit status of `fuzz --fail-on-new`, and the reasons for it.

#ifndef BUFSMITH_TOOLS_GATE_H
#define BUFSMITH_TOOLS_GATE_H

#include "fuzz/BucketTable.h"
#include "tools/CommandLine.h"

namespace bufsmith {

/// Returns whether most checks were inconclusive, either in `campaign` or in
/// the run that started at `earlierVerdicts`. If so, prints the most common
/// causes.
bool reportMostlyInconclusive(const Summary &campaign,
                              const VerdictCounts &earlierVerdicts);

/// Prints the gate's result with its reasons, and returns the exit status.
/// `hasTooFewChecks` means that too few checks were conclusive to pass.
ExitStatus decideGate(const CampaignDirectory &campaign, const GateState &state,
                      bool hasTooFewChecks);

} // namespace bufsmith

#endif // BUFSMITH_TOOLS_GATE_H
