// Mutates test cases, and rejects mutants that are not well defined.

#ifndef BUFSMITH_FUZZ_SOURCES_MUTATOR_H
#define BUFSMITH_FUZZ_SOURCES_MUTATOR_H

#include "fuzz/sources/TestCaseGenerator.h"
#include "generators/mutations/ProgramProfile.h"
#include "ir/Definedness.h"

#include <list>

namespace bufsmith {

/// A test case to mutate, with the profile of its reference runs.
struct MutationSeed {
  TestCase program;
  ProgramProfile facts;
  Definedness definedness = Definedness::Undefined;
  int64_t work = 0;
};

class Mutator {
public:
  Mutator(CheckContext &checkContext, TestCaseGenerator &generator)
      : checkContext(checkContext), generator(generator) {}

  /// Returns the names of the mutations of `getMutationTable`, and then of
  /// those of a whole test case.
  static llvm::ArrayRef<llvm::StringRef> getMutationNames();

  /// Returns the test case in `text`, or `std::nullopt` if it does not parse or
  /// the target rejects its pipeline.
  std::optional<TestCase> parseSeed(llvm::StringRef text);
  /// Returns the analyzed test case in `text`, or null if it is not well
  /// defined. The result stays valid across one further call.
  const MutationSeed *loadSeed(llvm::StringRef text);

  /// Returns a mutant of the test case in `text`, which may take ops from
  /// `spliceText`. `mutationIndex` is an index into `getMutationNames`. Returns
  /// `std::nullopt` if the mutant is less well defined than its parent, or
  /// violates its pipeline's constraints.
  std::optional<TestCase> applyMutation(llvm::StringRef text,
                                        llvm::StringRef spliceText,
                                        size_t mutationIndex, uint64_t number);
  /// Returns a random mutant of `text`, or else a newly generated test case.
  /// The result depends only on the arguments, as libFuzzer requires.
  TestCase mutateTestCase(llvm::StringRef text, llvm::StringRef spliceText,
                          uint64_t seed);

private:
  std::optional<MutationSeed> analyzeSeed(llvm::StringRef text);
  /// Returns the pipeline for a mutant of `parent`, and sets `constraints` to
  /// its constraints.
  Pipeline choosePipeline(const MutationSeed &parent, size_t mutationIndex,
                          Random &random, Constraints &constraints);

  CheckContext &checkContext;
  TestCaseGenerator &generator;
  /// The most recently used seeds, since loading one costs as much as a check.
  std::list<std::pair<std::string, std::optional<MutationSeed>>> seedCache;
};

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_SOURCES_MUTATOR_H
