// Checks a stored finding again, to record how it fails on today's target.

#ifndef BUFSMITH_TOOLS_CORPUS_FINDINGREPLAY_H
#define BUFSMITH_TOOLS_CORPUS_FINDINGREPLAY_H

#include "oracles/Check.h"
#include "triage/Finding.h"
#include "triage/FreshProcessRunner.h"

namespace bufsmith {

/// Returns one or more verdicts of `program`, the reduced program of `finding`.
/// If they differ, the failure is flaky. A finding that is recorded as flaky
/// comes first, even if it does not repeat now.
std::vector<Verdict> replayFinding(CheckContext checkContext,
                                   const CheckCommand &check,
                                   const TestCase &program,
                                   const Finding &finding);

} // namespace bufsmith

#endif // BUFSMITH_TOOLS_CORPUS_FINDINGREPLAY_H
