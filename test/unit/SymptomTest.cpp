#include "oracles/Check.h"
#include "triage/RecordedFailure.h"
#include "triage/causes/CauseAnalysis.h"

#include <gtest/gtest.h>

namespace bufsmith {
namespace {

Verdict makeAbort(const std::string &log) {
  return diagnoseAbnormalExit({.cause = ProcessResult::Crashed,
                               .pass = "one-shot-bufferize",
                               .signal = SIGABRT,
                               .functions = {"mlir::analyze(int)"},
                               .log = log});
}

TEST(Symptom, TwoAssertionsInOneFunctionAreTwoCauses) {
  Verdict first =
      makeAbort("opt: a.cpp:3: void f(): Assertion `x && \"no x\"' failed.\n");
  Verdict moved =
      makeAbort("opt: a.cpp:9: void f(): Assertion `x && \"no x\"' failed.\n");
  Verdict second = makeAbort("opt: a.cpp:4: void f(): Assertion `y' failed.\n");
  EXPECT_EQ(getUnrepairedCause(first, {}), getUnrepairedCause(moved, {}));
  EXPECT_NE(getUnrepairedCause(first, {}), getUnrepairedCause(second, {}));
  EXPECT_TRUE(getUnrepairedCause(first, {}).getTitle().contains("no x"));
  EXPECT_TRUE(recordFailure(first).matches(moved));
  EXPECT_FALSE(recordFailure(first).matches(second));
}

TEST(Symptom, UnreachableHasItsMessage) {
  EXPECT_TRUE(makeAbort("unknown op\nUNREACHABLE executed at a.cpp:3!\n")
                  .symptom.ends_with("unknown op"));
}

} // namespace
} // namespace bufsmith
