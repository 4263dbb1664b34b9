#include "tools/corpus/CauseRelation.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace bufsmith {

CauseRelation compareCauses(const Finding &finding,
                            const KnownTestCase &known) {
  if (!isRecorded(finding.verdict, known.failures))
    return CauseRelation::Unrelated;
  if (known.text == finding.reduced ||
      sys::path::stem(known.name) == finding.id)
    return CauseRelation::Same;
  // A record of only a kind says nothing about the cause.
  bool hasSameSymptom =
      any_of(known.failures, [&](const RecordedFailure &failure) {
        return !failure.pass.empty() && failure.matches(finding.verdict);
      });
  return hasSameSymptom ? CauseRelation::Similar : CauseRelation::Unrelated;
}

} // namespace bufsmith
