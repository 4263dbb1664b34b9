// Turns one failure into a finding: confirm, reduce, explain, replay.

#ifndef BUFSMITH_TRIAGE_TRIAGE_H
#define BUFSMITH_TRIAGE_TRIAGE_H

#include "oracles/Check.h"
#include "triage/CauseMatcher.h"
#include "triage/FreshProcessRunner.h"

namespace bufsmith {

/// Checks `program` in a few fresh forks, and returns the first verdict that is
/// not ok.
Verdict confirmFailure(CheckContext &checkContext, const TestCase &program,
                       CheckMode mode = CheckMode::Thorough);

struct TriageOptions {
  /// Reductions end then, with their best result.
  Deadline deadline = Deadline::max();
  /// Gets each form of the finding, from the unreduced one on.
  std::function<void(const Finding &)> onProgress = [](const Finding &) {};
  /// A failure that the linked MLIR shares is reduced only there. On the target
  /// it could turn into another bug with the same symptom.
  bool staysWithLinkedMLIR = false;
  /// The reduction must not turn the failure into one that these repair.
  const CauseMatcher *excludedCauses = nullptr;
};

/// Returns the finding for `failure`, with `program` as its reduced program.
Finding makeFindingAsIs(CheckContext &checkContext, const TestCase &program,
                        const Verdict &failure);

/// Reduces and explains, and identifies the root cause.
Finding identifyFinding(CheckContext &checkContext, const TestCase &program,
                        const Verdict &failure,
                        const TriageOptions &options = {});
/// Returns the finding for `failure` of `program`: one of `causes`, or else a
/// new one. With `skipsAttribution`, it is reduced even if a known repair
/// removes it. With an empty `check`, a new finding is not replayed in new
/// processes.
Finding triageFailure(CheckContext &checkContext, const TestCase &program,
                      const Verdict &failure, const CauseMatcher &causes,
                      const CheckCommand &check, bool skipsAttribution,
                      TriageOptions options = {});

} // namespace bufsmith

#endif // BUFSMITH_TRIAGE_TRIAGE_H
