// Recognises the unreduced failures that repeat a root cause.

#ifndef BUFSMITH_TRIAGE_CAUSEMATCHER_H
#define BUFSMITH_TRIAGE_CAUSEMATCHER_H

#include "oracles/Check.h"
#include "triage/Finding.h"

namespace bufsmith {

/// What accounts for a failing test case.
struct Attribution {
  /// The finding that the failure repeats, or null.
  const Finding *finding = nullptr;
  /// The test case with the repairs of the known root causes, if it still
  /// fails. Its failure has another root cause.
  std::optional<TestCase> residual;
  Verdict residualFailure;
};

class CauseMatcher {
public:
  /// Keeps a reference to `finding`, unless it has no root cause.
  void addFinding(const Finding &finding);
  bool isEmpty() const { return findings.empty(); }

  const Finding *findByCause(const RootCause &cause) const;

  /// Returns the finding with the root cause of `finding`. A crash also matches
  /// by its symptom, since it may have looked heap-dependent only once.
  const Finding *findDuplicate(const Finding &finding) const;

  /// Returns a finding that has the symptom of `hit`, and whose trigger
  /// `testCase` has. Without `testCase`, only a crash can match.
  const Finding *findBySymptom(const Verdict &hit,
                               const TestCase *testCase) const;

  /// Applies the findings' repairs to wrong code, and otherwise goes by
  /// `findBySymptom`. Call it in a sandbox.
  Attribution attributeFailure(CheckContext &checkContext,
                               const TestCase &testCase,
                               const Verdict &hit) const;

  /// Whether the repair of a finding applies to `testCase`, and `hit` is not
  /// seen to persist. Call it in a sandbox.
  bool mayBeRepaired(CheckContext &checkContext, const TestCase &testCase,
                     const Verdict &hit) const;

private:
  /// Returns nothing if `testCase` has no site of a finding.
  std::optional<Attribution> applyCopies(CheckContext &checkContext,
                                         const TestCase &testCase,
                                         const Verdict &hit) const;
  /// Returns nothing unless `bisectRewrites` finds the step at fault.
  std::optional<const Finding *> matchRewrite(CheckContext &checkContext,
                                              const TestCase &testCase,
                                              const Verdict &hit) const;

  std::vector<const Finding *> findings;
};

} // namespace bufsmith

#endif // BUFSMITH_TRIAGE_CAUSEMATCHER_H
