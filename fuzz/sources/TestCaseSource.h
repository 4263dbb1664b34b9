// Produces a campaign's test cases, generated or mutated, reproducibly.

#ifndef BUFSMITH_FUZZ_SOURCES_TESTCASESOURCE_H
#define BUFSMITH_FUZZ_SOURCES_TESTCASESOURCE_H

#include "fuzz/sources/Mutator.h"
#include "fuzz/sources/SeedPool.h"
#include "fuzz/sources/SourceScheduler.h"

namespace bufsmith {

/// Everything needed to recreate a test case. It is plain data, which outlives
/// a crash.
struct TestCaseOrigin {
  uint64_t number = 0;
  /// An index into `getSourceTable`.
  uint64_t source = kGenerated;
  SeedPool::Id parent;
  SeedPool::Id spliceSource;

  static void visitFields(auto &self, auto &visit) {
    visit("number", self.number);
    visit("source", self.source);
    visit("parent", self.parent);
    visit("splice_source", self.spliceSource);
  }
};

class TestCaseSource {
public:
  TestCaseSource(CheckContext &checkContext, TestCaseGenerator &generator,
                 const SeedPool &seedPool, const SourceScheduler &scheduler)
      : mutator(checkContext, generator), generator(generator),
        seedPool(seedPool), scheduler(scheduler) {}

  /// Chooses the origin of test case `number`, with the scheduler's current
  /// weights.
  TestCaseOrigin chooseOrigin(uint64_t number);
  /// Returns the test case for `origin`, or `std::nullopt` if its seed or
  /// mutation is rejected.
  std::optional<TestCase> makeTestCase(const TestCaseOrigin &origin);

  Mutator mutator;

private:
  TestCaseGenerator &generator;
  const SeedPool &seedPool;
  const SourceScheduler &scheduler;

  std::optional<SeedPool::Id> parent, spliceSource;
  int mutantsLeft = 0;
  std::map<std::pair<SeedPool::Reason, uint64_t>, std::string> texts;
};

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_SOURCES_TESTCASESOURCE_H
