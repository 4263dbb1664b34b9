#include "fuzz/engines/Server.h"

#include "fuzz/Worker.h"
#include "reports/Diagnostics.h"
#include "triage/Triage.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace bufsmith {

inline namespace {

/// A new failure of an engine's input. Both fields are empty if there is none.
struct EngineFinding {
  std::string key;
  std::string diagnostics;

  static void visitFields(auto &self, auto &visit) {
    visit("key", self.key);
    visit("diagnostics", self.diagnostics);
  }
};

} // namespace

static EngineFinding confirmEngineFailure(CheckContext &checkContext,
                                          Mutator &mutator,
                                          const CauseMatcher &knownCauses,
                                          const CheckCommand &check,
                                          StringRef input) {
  std::optional<TestCase> program = mutator.parseSeed(input);
  Verdict failure =
      program ? confirmFailure(checkContext, *program) : Verdict();
  if (!failure.isNewFinding() ||
      (!knownCauses.isEmpty() &&
       knownCauses.findDuplicate(triageFailure(checkContext, *program, failure,
                                               knownCauses, check,
                                               /*skipsAttribution=*/false))))
    return {};
  EngineFinding finding{failure.getSignature()};
  raw_string_ostream os(finding.diagnostics);
  printDiagnostics(os, failure, "input", input);
  return finding;
}

Error serveEngine(CheckContext &checkContext, TestCaseGenerator &generator,
                  int socket, ArrayRef<KnownTestCase> knownTestCases,
                  const CheckCommand &check) {
  warmUpCanonicalizer(checkContext);
  Expected<std::vector<KnownIssue>> known =
      replayKnownIssues(checkContext, knownTestCases, 1, [] { return false; });
  if (!known)
    return known.takeError();
  CauseMatcher knownCauses;
  for (const KnownIssue &issue : *known)
    knownCauses.addFinding(issue.finding);
  CoverageFeedback feedback(checkContext, {});
  Mutator mutator(checkContext, generator);
  EngineConnection connection(socket);

  auto checkInput =
      [&](const TestCase &program,
          StringRef input) -> std::optional<EngineConnection::Counters> {
    feedback.discardPendingCoverage();
    Verdict verdict = checkTestCase(checkContext, program, CheckMode::Quick,
                                    [&](mlir::ModuleOp output) {
                                      feedback.observeOutput(program, output);
                                    });
    if (!verdict.isFinding())
      return feedback.getEngineCounters(input,
                                        feedback.collectCoverage(program));
    if (Attribution attribution =
            knownCauses.attributeFailure(checkContext, program, verdict);
        attribution.finding && !attribution.residual)
      return EngineConnection::Counters();
    return std::nullopt;
  };
  while (!connection.isDisconnected()) {
    auto deadline = std::chrono::steady_clock::now() + kWorkerLifetime;
    ProcessResult exit =
        runIsolated(getWorkerLimits(checkContext, generator.options.size), [&] {
          connection.serveRequests(mutator, checkInput,
                                   [&] { return !hasPassed(deadline); });
        });
    std::optional<StringRef> input = connection.getPendingCheck();
    EngineFinding finding;
    if (input &&
        (exit.cause == ProcessResult::Finished ||
         !knownCauses.findBySymptom(diagnoseAbnormalExit(exit), nullptr)))
      finding = runIsolated(ResourceLimits(), [&] {
                  return confirmEngineFailure(checkContext, mutator,
                                              knownCauses, check, *input);
                }).value.value_or(EngineFinding());
    // AFL++ keeps a crash only if it sets a counter that no other has.
    SmallVector<uint16_t, 1> counters;
    if (!finding.key.empty())
      counters.push_back(static_cast<uint16_t>(xxh3_64bits(finding.key)));
    connection.completePendingRequest(counters, finding.diagnostics);
  }
  return Error::success();
}

} // namespace bufsmith
