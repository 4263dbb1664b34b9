// Invariants of every generated program, whatever its constraints.

#include "generators/Generator.h"
#include "generators/CopyFree.h"
#include "generators/twins/TwinRewrites.h"
#include "generators/twins/Twins.h"
#include "oracles/checker/Diagnosis.h"
#include "targets/Registry.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"

using namespace bufsmith;
using namespace mlir;

namespace {

Constraints drawConstraints(Random &random) {
  static constexpr std::array<StringRef, 2> kEncodings{kColumnMajorEncoding,
                                                       kInterleavedEncoding};
  Constraints constraints;
  constraints.size = random.pick({1, 10, 30, 50, 50, 120});
  constraints.forbidden.clear();
  auto forbid = [&](int percent, std::initializer_list<Construct> constructs) {
    for (Construct construct : constructs)
      if (random.chance(percent))
        constraints.forbidden.insert(construct);
  };
  forbid(10, {Construct::Tensor});
  forbid(30, {Construct::Deallocation, Construct::BranchLoop,
              Construct::StoredBuffer, Construct::ReturnedAlias,
              Construct::AllocatingLoop, Construct::Call});
  forbid(85, {Construct::ElementwiseOnTensors});
  forbid(15, {Construct::DynamicResult, Construct::DefaultMemorySpace});
  constraints.encodingsAreMemorySpaces = random.chance(15);
  constraints.prefersCallee =
      constraints.allows(Construct::Call) && random.chance(15);
  if (random.chance(15))
    constraints.encodings = kEncodings;
  return constraints;
}

class Generator : public testing::Test {
protected:
  Generator() { loadGeneratedDialects(context); }

  GeneratedProgram makeProgram(const Constraints &constraints, Random &random) {
    return generateProgram(context, semantics.types, constraints, random);
  }

  /// Why `module` is not valid, defined and fully specified; empty if it is.
  std::string findViolation(ModuleOp module, ArrayRef<Invocation> invocations) {
    if (failed(verify(module)))
      return "it does not verify";
    if (invocations.empty())
      return "it has no input";
    Program program(semantics, module);
    for (const Invocation &invocation : invocations) {
      RunResult outcome = runProgram(program, invocation);
      if (outcome.fault)
        return outcome.fault->message;
      for (const Observation &observation : outcome.observations)
        if (observation.kind == Observation::Result &&
            !llvm::all_of(observation.data.cells,
                          std::mem_fn(&Cell::isSpecified)))
          return observation.describe() + " is not fully specified";
    }
    return "";
  }

  bool haveSameResults(const GeneratedProgram &generated, ModuleOp twin) {
    Program first(semantics, *generated.module);
    Program second(semantics, twin);
    return llvm::none_of(generated.invocations, [&](const Invocation &input) {
      return findDifference(runProgram(first, input), runProgram(second, input))
          .has_value();
    });
  }

  llvm::StringSet<> collectGeneratedOps(const Constraints &constraints) {
    llvm::StringSet<> names;
    for (uint64_t number = 0; number < 300; ++number) {
      Random random(4, number);
      makeProgram(constraints, random).module->walk([&](Operation *op) {
        names.insert(op->getName().getStringRef());
      });
    }
    return names;
  }

  /// `body` makes `%r` from the tensors `%t` and `%u`.
  bool isCopyFree(StringRef body, StringRef mark = kCopyFreeAttr,
                  StringRef argumentAttributes = "") {
    constexpr const char *kTemplate = R"(
      !t = tensor<4xf32>
      !tile = tensor<2xf32>
      module attributes {{ {0} } {{
        func.func @main(%t: !t {{ {1} }, %u: !t, %x: f32, %i: index) -> !t {{
          {2}
          return %r : !t
        }
      })";
    auto module = parseSourceString<ModuleOp>(
        llvm::formatv(kTemplate, mark, argumentAttributes, body).str(),
        &context);
    EXPECT_TRUE(module) << body.str();
    return module && mustBeCopyFree(*module);
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  Semantics semantics;
};

TEST_F(Generator, ProgramsAreValidDefinedAndSpecified) {
  for (uint64_t number = 0; number < 1500; ++number) {
    Random random(1, number);
    GeneratedProgram program = makeProgram(drawConstraints(random), random);
    ASSERT_EQ(findViolation(*program.module, program.invocations), "")
        << "program " << number << ":\n"
        << debugString(*program.module);
  }
}

/// Only their locations distinguish two identical unused ops after a swap.
std::string printWithLocations(ModuleOp module) {
  return debugString(OpWithFlags(module, OpPrintingFlags().enableDebugInfo()));
}

TEST_F(Generator, EveryTwinRewriteAppliesAndKeepsTheResults) {
  constexpr int kTwinsPerRewrite = 40;
  Builder builder(&context);
  for (const TwinRewrite &rewrite : getTwinRewrites()) {
    SCOPED_TRACE(rewrite.name.str());
    int twinCount = 0;
    for (uint64_t number = 0; number < 1000 && twinCount < kTwinsPerRewrite;
         ++number) {
      Random random(2, number);
      GeneratedProgram program = makeProgram({}, random);
      SmallVector<OpOperand *> uses;
      program.module->walk([&](Operation *op) {
        for (OpOperand &use : op->getOpOperands())
          if (rewrite.appliesTo(use))
            uses.push_back(&use);
      });
      if (uses.empty())
        continue;
      ++twinCount;
      std::string unmarked = printWithLocations(*program.module);
      OpOperand *use = random.pick(uses);
      use->getOwner()->setDiscardableAttr(
          kTwinAttr, builder.getDictionaryAttr(
                         {{"rewrite", builder.getStringAttr(rewrite.name)},
                          {"operand", builder.getI64IntegerAttr(
                                          use->getOperandNumber())}}));
      Twin twin = makeTwin(*program.module);
      ASSERT_TRUE(twin.module);
      SCOPED_TRACE(debugString(*program.module));
      ASSERT_EQ(findViolation(*twin.module, program.invocations), "");
      ASSERT_TRUE(haveSameResults(program, *twin.module));
      ASSERT_NE(printWithLocations(*twin.module), unmarked);
    }
    EXPECT_GT(twinCount, 0);
  }
}

TEST_F(Generator, CopyFreeProgramsHaveTheFormOfChains) {
  for (uint64_t number = 0; number < 200; ++number) {
    Random random(3, number);
    GeneratedProgram program = makeProgram({.copyFree = true}, random);
    ASSERT_EQ(findViolation(*program.module, program.invocations), "")
        << debugString(*program.module);
    ASSERT_TRUE(mustBeCopyFree(*program.module))
        << debugString(*program.module);
  }
}

TEST_F(Generator, ProgramsThatDeviateFromAChainAreNotCopyFree) {
  std::string write = "%r = tensor.insert %x into %t[%i] : !t\n";
  EXPECT_TRUE(isCopyFree(write));
  EXPECT_FALSE(isCopyFree(write, "some.other_mark"));
  EXPECT_FALSE(
      isCopyFree(write, kCopyFreeAttr, "bufferization.writable = false"));
  EXPECT_TRUE(isCopyFree(write + "%late = tensor.extract %u[%i] : !t"));
  EXPECT_FALSE(isCopyFree(write + "%late = tensor.extract %t[%i] : !t"));
  EXPECT_FALSE(isCopyFree(R"(%e = tensor.empty() : !t
                             %r = tensor.insert %x into %e[%i] : !t)"));

  auto insertTileAt = [](std::string_view offset) {
    return llvm::formatv(R"(
      %tile = tensor.extract_slice %t[0] [2] [1] : !t to !tile
      %new = tensor.insert %x into %tile[%i] : !tile
      %r = tensor.insert_slice %new into %t[{0}] [2] [1] : !tile into !t)",
                         offset)
        .str();
  };
  EXPECT_TRUE(isCopyFree(insertTileAt("0")));
  EXPECT_FALSE(isCopyFree(insertTileAt("1")));

  auto makeLoopYielding = [](std::string_view value) {
    return llvm::formatv(R"(
      %r = scf.for %j = %i to %i step %i iter_args(%carried = %t) -> !t {{
        %new = tensor.insert %x into %carried[%j] : !t
        scf.yield {0} : !t
      })",
                         value)
        .str();
  };
  EXPECT_TRUE(isCopyFree(makeLoopYielding("%new")));
  EXPECT_FALSE(isCopyFree(makeLoopYielding("%carried")));
}

TEST_F(Generator, PackingIsGeneratedUnlessTheTargetLacksIt) {
  static constexpr std::array<StringRef, 2> kPacking{"linalg.pack",
                                                     "linalg.unpack"};
  llvm::StringSet<> with = collectGeneratedOps({});
  llvm::StringSet<> without = collectGeneratedOps({.missingOps = kPacking});
  for (StringRef name : kPacking) {
    EXPECT_TRUE(with.contains(name)) << name.str();
    EXPECT_FALSE(without.contains(name)) << name.str();
  }
}

} // namespace
