#include "fuzz/TriageBudget.h"

#include "gtest/gtest.h"

using namespace bufsmith;

namespace {

constexpr Seconds kJobLimit{10};
constexpr Seconds kRunTime{100};

Verdict makeJobFailure(FailureKind kind = FailureKind::Crash,
                       std::string pass = "cse",
                       std::string symptom = "abort") {
  return {.verdictKind = VerdictKind::Finding,
          .kind = kind,
          .symptom = std::move(symptom),
          .pass = std::move(pass)};
}

TEST(TriageBudget, JobsStopAtTheirShareAndResumeAsTheRunGrows) {
  TriageBudget budget(kJobLimit);
  for (int jobCount = 0; jobCount < 3; ++jobCount) {
    EXPECT_TRUE(budget.allowsJob(kRunTime)) << jobCount;
    budget.addJob(makeJobFailure(), /*isSample=*/false, kJobLimit);
  }
  EXPECT_FALSE(budget.allowsJob(kRunTime));
  EXPECT_TRUE(budget.allowsJob(2 * kRunTime));
  // No single job exceeded the limit.
  EXPECT_FALSE(budget.isPostponed(makeJobFailure(), kRunTime));
}

TEST(TriageBudget, SlowJobPostponesOnlyTheSameKindPassAndSymptom) {
  TriageBudget budget(kJobLimit);
  budget.addJob(makeJobFailure(), /*isSample=*/false, Seconds(90));
  EXPECT_TRUE(budget.allowsJob(kRunTime));
  EXPECT_TRUE(budget.isPostponed(makeJobFailure(), kRunTime));
  EXPECT_FALSE(budget.isPostponed(makeJobFailure(), 100 * kRunTime));
  for (const Verdict &other :
       {makeJobFailure(FailureKind::Hang),
        makeJobFailure(FailureKind::Crash, "canonicalize"),
        makeJobFailure(FailureKind::Crash, "cse", "segfault")})
    EXPECT_FALSE(budget.isPostponed(other, kRunTime));
}

TEST(TriageBudget, TimeOverTheJobLimitAccumulates) {
  TriageBudget budget(kJobLimit);
  budget.addJob(makeJobFailure(), /*isSample=*/false, kJobLimit + Seconds(3));
  EXPECT_FALSE(budget.isPostponed(makeJobFailure(), kRunTime));
  budget.addJob(makeJobFailure(), /*isSample=*/false, kJobLimit + Seconds(3));
  EXPECT_TRUE(budget.isPostponed(makeJobFailure(), kRunTime));
}

TEST(TriageBudget, SampleShareCountsSamplesAndTheExpectedCost) {
  TriageBudget budget(kJobLimit);
  budget.addJob(makeJobFailure(), /*isSample=*/false, kJobLimit);
  EXPECT_TRUE(budget.allowsSample(kRunTime, Seconds(2)));
  EXPECT_FALSE(budget.allowsSample(kRunTime, Seconds(4)));
  budget.addJob(makeJobFailure(), /*isSample=*/true, Seconds(2));
  EXPECT_FALSE(budget.allowsSample(kRunTime, Seconds(2)));
  EXPECT_TRUE(budget.allowsSample(kRunTime, Seconds(0.5)));
}

TEST(TriageBudget, SamplesAlsoCountAgainstTheCommonShare) {
  TriageBudget budget(kJobLimit);
  budget.addJob(makeJobFailure(), /*isSample=*/true, kJobLimit);
  EXPECT_FALSE(budget.allowsJob(2 * kJobLimit));
}

} // namespace
