// Compares the verdict of a corpus test case with its recorded expectation.

#ifndef BUFSMITH_TOOLS_CORPUS_EXPECTATIONCOMPARISON_H
#define BUFSMITH_TOOLS_CORPUS_EXPECTATIONCOMPARISON_H

#include "oracles/Check.h"
#include "tools/corpus/Expectation.h"

#include <map>

namespace bufsmith {

/// How an outcome differs from the expectation, in the order in which `corpus
/// run` lists them.
enum class Change : uint8_t {
  Worse,
  /// A known failure no longer fails.
  Fixed,
  Better,
  Inconclusive,
  /// A known failure still fails.
  Known,
  Same,
};

llvm::StringRef getName(Change change);

struct ExpectationComparison {
  Change change = Change::Same;
  /// Exceeding the budget and a new refusal count as findings here.
  Verdict verdict;
  /// A one-line description for the user.
  std::string detail;
  /// The entry points that have wrong code, if the program has several.
  std::vector<std::string> failingEntryPoints;
};

/// Returns the finding of each entry point of `program` that has wrong code, by
/// `@name`. It is empty unless `verdict`, that of the whole program, is wrong
/// code and there are several entry points.
std::map<std::string, Verdict>
findFailingEntryPoints(CheckContext &checkContext, const TestCase &program,
                       const Verdict &verdict);

ExpectationComparison compareWithExpectation(const Expectation &expectation,
                                             Verdict verdict);

/// Returns `expectation` updated for `comparison`. Higher allocation counts
/// become the new budget, and any other failure is left unrecorded. With
/// `markFailures`, both become known failures instead. The expected results
/// never change.
Expectation updateExpectation(Expectation expectation,
                              const ExpectationComparison &comparison,
                              bool markFailures);

} // namespace bufsmith

#endif // BUFSMITH_TOOLS_CORPUS_EXPECTATIONCOMPARISON_H
