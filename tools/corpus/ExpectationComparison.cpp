#include "tools/corpus/ExpectationComparison.h"

#include "oracles/BaselineOracle.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <utility>

using namespace llvm;

namespace bufsmith {

StringRef getName(Change change) {
  constexpr std::array<StringRef, 6> kNames{"worse",        "fixed", "better",
                                            "inconclusive", "known", "same"};
  return kNames[std::to_underlying(change)];
}

std::map<std::string, Verdict>
findFailingEntryPoints(CheckContext &checkContext, const TestCase &program,
                       const Verdict &verdict) {
  SetVector<StringRef> functions;
  for (const Invocation &invocation : program.invocations)
    functions.insert(invocation.function);
  std::map<std::string, Verdict> findings;
  if (functions.size() < 2 || !verdict.isNewFinding() ||
      !isWrongCode(verdict.kind))
    return findings;
  for (StringRef function : functions) {
    TestCase part = program.clone();
    llvm::erase_if(part.invocations, [&](const Invocation &invocation) {
      return invocation.function != function;
    });
    Verdict finding = checkIsolated(checkContext, part, CheckMode::Thorough);
    if (!finding.isNewFinding() || !isWrongCode(finding.kind))
      continue;
    // `invocation` indexes the inputs of `part`, not those of `program`.
    finding.invocation.reset();
    // A symbol's name may contain a line break.
    std::string name = "@" + function.rtrim().str();
    std::ranges::replace_if(name, isSpace, ' ');
    findings.emplace(std::move(name), std::move(finding));
  }
  return findings;
}

static ExpectationComparison compareFinding(const Expectation &expectation,
                                            Verdict verdict) {
  bool isKnown =
      verdict.inBaseline || isRecorded(verdict, expectation.failures);
  std::string detail = verdict.message;
  if (!verdict.pass.empty())
    detail =
        formatv("{0} in {1}: {2}", getName(verdict.kind), verdict.pass, detail);
  if (!isKnown && !expectation.failures.empty())
    detail.insert(0, "not the recorded failure: ");
  return {isKnown ? Change::Known : Change::Worse, std::move(verdict), detail};
}

ExpectationComparison compareWithExpectation(const Expectation &expectation,
                                             Verdict verdict) {
  const std::optional<Allocations> &budget = expectation.budget;
  if (verdict.verdictKind == VerdictKind::Refused && !expectation.isRefused) {
    verdict.verdictKind = VerdictKind::Finding;
    verdict.kind = FailureKind::Refusal;
  }
  if (verdict.verdictKind == VerdictKind::Ok && budget && verdict.allocations)
    if (auto excess =
            findExcess(*verdict.allocations, *budget, CountReference::Budget))
      verdict = std::move(*excess);
  if (verdict.isFinding())
    return compareFinding(expectation, std::move(verdict));

  if (verdict.verdictKind != VerdictKind::Ok &&
      verdict.verdictKind != VerdictKind::Refused)
    return {Change::Inconclusive, verdict, verdict.message};
  if (expectation.isFlaky)
    return {Change::Known, verdict, "flaky, and passes this time"};
  if (!expectation.failures.empty())
    return {Change::Fixed, verdict,
            "was " + getName(expectation.failures.front().kind).str()};
  if (verdict.verdictKind == VerdictKind::Refused)
    return {Change::Same, verdict, "refused: " + verdict.message};
  if (expectation.isRefused)
    return {Change::Better, verdict, "compiles, where it was refused"};
  Allocations counts = verdict.allocations.value_or(Allocations());
  if (budget && findExcess(*budget, counts))
    return {Change::Better, verdict,
            describeBudget(counts) + ", was " + describeBudget(*budget)};
  return {Change::Same, verdict, describeBudget(counts)};
}

Expectation updateExpectation(Expectation expectation,
                              const ExpectationComparison &comparison,
                              bool markFailures) {
  const Verdict &verdict = comparison.verdict;
  // A flaky failure may spare an entry point in this run.
  if (!expectation.isFlaky &&
      (comparison.change == Change::Known || markFailures))
    for (const std::string &entryPoint : comparison.failingEntryPoints)
      if (!is_contained(expectation.failingEntryPoints, entryPoint))
        expectation.failingEntryPoints.push_back(entryPoint);
  // A known failure that has only its kind recorded gains its symptom.
  bool lacksSymptom =
      verdict.isFinding() &&
      is_contained(expectation.failures, RecordedFailure{verdict.kind});
  bool isUnrecorded =
      comparison.change == Change::Worse ||
      (verdict.isNewFinding() && !isRecorded(verdict, expectation.failures));
  if (lacksSymptom || (isUnrecorded && markFailures)) {
    expectation.addFailure(recordFailure(verdict));
    return expectation;
  }
  if (comparison.change == Change::Inconclusive ||
      comparison.change == Change::Known)
    return expectation;
  bool isOverBudget = verdict.countReference == CountReference::Budget;
  if (comparison.change == Change::Worse && !isOverBudget)
    return expectation;
  expectation.failures.clear();
  expectation.failingEntryPoints.clear();
  expectation.isRefused = verdict.verdictKind == VerdictKind::Refused;
  expectation.budget = verdict.allocations;
  return expectation;
}

} // namespace bufsmith
