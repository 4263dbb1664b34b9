// Maps errors and verdicts to exit statuses.

#ifndef BUFSMITH_TOOLS_EXITSTATUS_H
#define BUFSMITH_TOOLS_EXITSTATUS_H

#include "oracles/Verdict.h"
#include "tools/CommandLine.h"

namespace bufsmith {

/// Prints the error and returns `kBadInput`.
ExitStatus reportError(llvm::Error error);
ExitStatus reportError(const llvm::Twine &message);

ExitStatus getExitStatus(const Verdict &verdict);

/// Combines the statuses of two files: returns the lower nonzero status, or
/// `kDone` if both are zero.
ExitStatus combineExitStatuses(ExitStatus lhs, ExitStatus rhs);

} // namespace bufsmith

#endif // BUFSMITH_TOOLS_EXITSTATUS_H
