// One bug can show in several passes and in several ways. These rewrite a
// case towards the one form under which it is filed.

#ifndef BUFSMITH_TRIAGE_NORMALIZER_H
#define BUFSMITH_TRIAGE_NORMALIZER_H

#include "oracles/Check.h"

namespace bufsmith {

/// In a larger program than this, another symptom may be another bug.
constexpr int kReducedOps = 10;

/// Changes `program` and `failure` if the bug also shows in a more common form.
bool normalizeFailure(CheckContext &checkContext, TestCase &program,
                      Verdict &failure);

} // namespace bufsmith

#endif // BUFSMITH_TRIAGE_NORMALIZER_H
