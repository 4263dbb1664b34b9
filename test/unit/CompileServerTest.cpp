// The compile server's options for triage.

#include "targets/server/OptServer.h"

#include "gtest/gtest.h"

using namespace bufsmith;
using llvm::StringRef;

namespace {

constexpr llvm::StringLiteral kProgram = R"(
func.func @main(%x: i32) -> i32 {
  %true = arith.constant true
  %result = scf.if %true -> i32 { scf.yield %x : i32 } else {
    %sum = arith.addi %x, %x : i32
    scf.yield %sum : i32
  }
  return %result : i32
})";

class CompileServerTest : public testing::Test {
protected:
  void SetUp() override {
    setenv("XDG_CACHE_HOME", BUFSMITH_BINARY_DIR "/test/cache", 1);
    optServer =
        llvm::cantFail(selectMethod({BUFSMITH_MLIR_OPT,
                                     "--load-pass-plugin=" BUFSMITH_BINARY_DIR
                                     "/lib/libbufsmith-faults.so"},
                                    ""))
            .server;
    ASSERT_TRUE(optServer && optServer->reportsFailures());
  }

  std::unique_ptr<OptServer> optServer;
};

TEST_F(CompileServerTest, StopsAfterRewriteStep) {
  Pipeline passes{{"canonicalize"}};
  OptResult none =
      optServer->compile(kProgram, {.passes = passes, .lastRewriteStep = 0});
  EXPECT_TRUE(StringRef(none.output).contains("scf.if"));
  OptResult all =
      optServer->compile(kProgram, {.passes = passes, .lastRewriteStep = 1000});
  EXPECT_FALSE(all.output.empty() || StringRef(all.output).contains("scf.if"));
  EXPECT_FALSE(all.rewrites.empty());
  EXPECT_EQ(none.rewrites, all.rewrites);
  EXPECT_EQ(optServer->compile(kProgram, {passes}).output, all.output);
}

TEST_F(CompileServerTest, VerifiesEachPass) {
  Pipeline passes{{"plant", {"fault=invalid"}}, {"strip-debuginfo"}};
  for (bool verifyEach : {true, false}) {
    OptResult result = optServer->compile(kProgram, {passes, verifyEach});
    ASSERT_TRUE(result.failure);
    EXPECT_EQ(result.failure->status, server::Status::InvalidOutput);
    EXPECT_EQ(result.failure->pass, verifyEach ? "plant" : "strip-debuginfo");
  }
}

TEST_F(CompileServerTest, ChecksRoundTrip) {
  Pipeline passes{{"plant", {"fault=unparsable"}}};
  EXPECT_FALSE(optServer->compile(kProgram, {passes}).failure);
  EXPECT_FALSE(optServer->compile(kProgram, {.checksRoundTrip = true}).failure);
  OptResult result =
      optServer->compile(kProgram, {.passes = passes, .checksRoundTrip = true});
  ASSERT_TRUE(result.failure);
  EXPECT_EQ(result.failure->status, server::Status::RoundTripFailed);
}

} // namespace
