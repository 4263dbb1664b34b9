// Invariants of every mutation.

#include "fuzz/sources/Mutator.h"
#include "ir/TestCaseReader.h"
#include "targets/Registry.h"

#include "gtest/gtest.h"

using namespace bufsmith;

namespace {

class Mutation : public testing::Test {
protected:
  std::unique_ptr<mlir::MLIRContext> context = llvm::cantFail(makeContext());
  Semantics semantics;
  std::unique_ptr<Target> target = makeLinkedTarget(*context);
  CheckContext checkContext{*context, semantics, *target};
  TestCaseGenerator generator{checkContext, {.seed = 11, .size = 30}};
};

TEST_F(Mutation, OftenGivesANewCaseThatIsDefinedWhenReadAgain) {
  constexpr int kParentCount = 40;
  Mutator mutator(checkContext, generator);
  std::map<llvm::StringRef, int> changedCounts;
  for (int number = 0; number < kParentCount; ++number) {
    std::string parent = printTestCase(generator.generateTestCase(number));
    std::string spliceSource =
        printTestCase(generator.generateTestCase(number + kParentCount));
    for (auto [index, name] : llvm::enumerate(Mutator::getMutationNames())) {
      std::optional<TestCase> mutant =
          mutator.applyMutation(parent, spliceSource, index, number);
      std::string text = mutant ? printTestCase(*mutant) : parent;
      changedCounts[name] += text != parent;
      std::optional<TestCase> reread = parseTestCase(text, *context, semantics);
      ASSERT_TRUE(reread) << text;
      int64_t work = 0;
      EXPECT_FALSE(reread->hasGeneratedInputs) << text;
      EXPECT_EQ(computeDefinedness(semantics, *reread, {}, work),
                Definedness::Defined)
          << text;
    }
  }
  for (auto [name, count] : changedCounts)
    EXPECT_GE(count, kParentCount / 4) << name.str();
}

TEST_F(Mutation, AMaskThatYieldsAnotherTypeIsRejectedAsSeed) {
  auto makeMaskYielding = [](llvm::StringRef value) {
    return (R"(func.func @main(%t: tensor<2xi32>, %v: vector<2xi32>, %m: vector<2xi1>) {
      %r = "vector.mask"(%m) ({ vector.yield )" +
            value + R"( }) : (vector<2xi1>) -> vector<2xi32>
      return
    })")
        .str();
  };
  Mutator mutator(checkContext, generator);
  EXPECT_TRUE(mutator.loadSeed(makeMaskYielding("%v : vector<2xi32>")));
  EXPECT_FALSE(mutator.loadSeed(makeMaskYielding("%t : tensor<2xi32>")));
}

// libFuzzer requires it, and a campaign regenerates a test case to reduce it.
TEST_F(Mutation, DependsOnlyOnItsInputsAndSeed) {
  Mutator reusedMutator(checkContext, generator);
  std::string text = "not a program";
  for (uint64_t seed = 0; seed < 150; ++seed) {
    std::string mutant =
        printTestCase(reusedMutator.mutateTestCase(text, text, seed));
    ASSERT_EQ(
        mutant,
        printTestCase(
            Mutator(checkContext, generator).mutateTestCase(text, text, seed)));
    text = mutant;
  }
}

} // namespace
