#include "triage/RecordedFailure.h"

#include "gtest/gtest.h"

using namespace bufsmith;

namespace {

Verdict makeFailure(FailureKind kind, std::string pass, std::string symptom) {
  return {.verdictKind = VerdictKind::Finding,
          .kind = kind,
          .symptom = std::move(symptom),
          .pass = std::move(pass)};
}

TEST(RecordedFailure, MatchesOnlyTheSameKindPassAndSymptom) {
  RecordedFailure record =
      recordFailure(makeFailure(FailureKind::Memory, "cse", "leak"));
  EXPECT_TRUE(record.matches(makeFailure(FailureKind::Memory, "cse", "leak")));
  EXPECT_FALSE(record.matches(makeFailure(FailureKind::Race, "cse", "leak")));
  EXPECT_FALSE(
      record.matches(makeFailure(FailureKind::Memory, "canonicalize", "leak")));
  EXPECT_FALSE(
      record.matches(makeFailure(FailureKind::Memory, "cse", "double free")));
}

TEST(RecordedFailure, KindAloneMatchesEveryFindingOfThatKind) {
  RecordedFailure record{.kind = FailureKind::WrongResult};
  Verdict verdict = makeFailure(FailureKind::WrongResult, "cse", "wrong value");
  EXPECT_TRUE(record.matches(verdict));
  EXPECT_FALSE(
      record.matches(makeFailure(FailureKind::Memory, "cse", "wrong value")));
  verdict.verdictKind = VerdictKind::Ok;
  EXPECT_FALSE(record.matches(verdict));
}

TEST(RecordedFailure, SymptomIsRecordedOnOneLine) {
  Verdict verdict =
      makeFailure(FailureKind::InvalidIR, "cse", " type\n  mismatch\t");
  RecordedFailure record = recordFailure(verdict);
  EXPECT_EQ(record.symptom, "type mismatch");
  EXPECT_TRUE(record.matches(verdict));
}

TEST(RecordedFailure, AllocationsAreRecordedByKindAlone) {
  EXPECT_TRUE(
      recordFailure(makeFailure(FailureKind::Allocations, "cse", "more copies"))
          .matches(
              makeFailure(FailureKind::Allocations, "canonicalize", "twin")));
}

TEST(RecordedFailure, CrashesInOnePassMatchByACommonFunction) {
  RecordedFailure record{FailureKind::Crash, "cse",
                         "mlir::inner < mlir::outer"};
  EXPECT_TRUE(record.matches(
      makeFailure(FailureKind::Crash, "cse", "mlir::outer < a::b")));
  EXPECT_FALSE(
      record.matches(makeFailure(FailureKind::Crash, "other", "mlir::outer")));
  // Neither the separator nor a prefix of a name is a common function.
  EXPECT_FALSE(
      record.matches(makeFailure(FailureKind::Crash, "cse", "a::b < a::c")));
  EXPECT_FALSE(record.matches(
      makeFailure(FailureKind::Crash, "cse", "mlir::outerLoop")));

  record.kind = FailureKind::InvalidIR;
  EXPECT_FALSE(record.matches(
      makeFailure(FailureKind::InvalidIR, "cse", "mlir::outer")));
}

TEST(RecordedFailure, IsRecordedSearchesEveryRecord) {
  Verdict verdict = makeFailure(FailureKind::Memory, "cse", "leak");
  RecordedFailure other{FailureKind::Memory, "cse", "double free"};
  EXPECT_FALSE(isRecorded(verdict, {}));
  EXPECT_FALSE(isRecorded(verdict, other));
  EXPECT_TRUE(isRecorded(verdict, {other, recordFailure(verdict)}));
}

} // namespace
