// Decides whether a finding has the cause of a known issue.

#ifndef BUFSMITH_TOOLS_CORPUS_CAUSERELATION_H
#define BUFSMITH_TOOLS_CORPUS_CAUSERELATION_H

#include "triage/KnownIssues.h"

namespace bufsmith {

enum class CauseRelation : uint8_t { Unrelated, Similar, Same };

CauseRelation compareCauses(const Finding &finding, const KnownTestCase &known);

} // namespace bufsmith

#endif // BUFSMITH_TOOLS_CORPUS_CAUSERELATION_H
