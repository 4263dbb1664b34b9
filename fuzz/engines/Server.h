// Serves a fuzz target that the user has started outside a campaign.

#ifndef BUFSMITH_FUZZ_ENGINES_SERVER_H
#define BUFSMITH_FUZZ_ENGINES_SERVER_H

#include "fuzz/sources/TestCaseGenerator.h"
#include "triage/FreshProcessRunner.h"
#include "triage/KnownIssues.h"

namespace bufsmith {

/// Serves requests on `socket` until the target disconnects. Each failure is
/// confirmed, and is a finding unless it matches one of `knownTestCases`.
llvm::Error serveEngine(CheckContext &checkContext,
                        TestCaseGenerator &generator, int socket,
                        llvm::ArrayRef<KnownTestCase> knownTestCases,
                        const CheckCommand &check);

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_ENGINES_SERVER_H
