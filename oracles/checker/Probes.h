// Finds out what a target accepts and what its passes do, by running it on
// small programs.

#ifndef BUFSMITH_ORACLES_CHECKER_PROBES_H
#define BUFSMITH_ORACLES_CHECKER_PROBES_H

#include "generators/Workarounds.h"
#include "oracles/Check.h"

namespace bufsmith {

/// The entries of the op table that the target or the baseline lacks. A name
/// such as `linalg.matmul/indexing_maps` stands for one form of an op. An op on
/// which the target goes wrong is not missing, so that a campaign reports it.
std::vector<llvm::StringRef> findMissingOps(CheckContext &checkContext);

/// Whether the target or the baseline has the bug that `workaround` avoids.
bool needsWorkaround(CheckContext &checkContext, Workaround workaround);

/// Runs each of the resolved `passes` that the table of passes lacks, once, to
/// see whether it bufferizes or deallocates.
void probePassRoles(CheckContext &checkContext, Passes passes);

} // namespace bufsmith

#endif // BUFSMITH_ORACLES_CHECKER_PROBES_H
