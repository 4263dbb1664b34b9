#include "triage/RecordedFailure.h"

#include "oracles/localization/Symptom.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace bufsmith {

RecordedFailure recordFailure(const Verdict &finding) {
  // An excess has another pass and symptom for each limit that it is held to.
  if (finding.kind == FailureKind::Allocations)
    return {finding.kind};
  SmallVector<StringRef> words;
  SplitString(finding.symptom, words);
  return {finding.kind, finding.pass, join(words, " ")};
}

/// Whether two crashes name a common function, and no different assertions.
/// Inlining and the exported symbols decide which functions a build shows.
static bool shareFunction(StringRef lhs, StringRef rhs) {
  auto [lhsFrames, lhsAssertion] = lhs.split(kAssertionSeparator);
  auto [rhsFrames, rhsAssertion] = rhs.split(kAssertionSeparator);
  return (lhsAssertion.empty() || rhsAssertion.empty() ||
          lhsAssertion == rhsAssertion) &&
         any_of(split(lhsFrames, ' '), [&](StringRef word) {
           return word.contains("::") &&
                  is_contained(split(rhsFrames, ' '), word);
         });
}

bool RecordedFailure::matches(const Verdict &verdict) const {
  if (!verdict.isFindingOf(kind))
    return false;
  return pass.empty() || *this == recordFailure(verdict) ||
         (kind == FailureKind::Crash && pass == verdict.pass &&
          shareFunction(symptom, recordFailure(verdict).symptom));
}

std::optional<Verdict> RecordedFailure::toVerdict() const {
  if (pass.empty())
    return std::nullopt;
  std::vector<std::string> frames;
  if (kind == FailureKind::Crash)
    for (StringRef word : split(symptom, ' '))
      frames.push_back(word.str());
  return Verdict{.verdictKind = VerdictKind::Finding,
                 .kind = kind,
                 .symptom = symptom,
                 .site = findRewriteFrame(frames),
                 .pass = pass};
}

bool isRecorded(const Verdict &verdict, ArrayRef<RecordedFailure> failures) {
  return any_of(failures, [&](const RecordedFailure &failure) {
    return failure.matches(verdict);
  });
}

} // namespace bufsmith
