// Each planted fault can fire: it miscompiles a program that passes without it.

#include "bench/planted/PlantedTarget.h"
#include "generators/Generator.h"
#include "ir/TestCaseReader.h"
#include "oracles/Check.h"
#include "targets/Registry.h"

#include "gtest/gtest.h"

using namespace bufsmith;

namespace {

/// The start of every pipeline. `PlantedFault::pass`, if any, follows it.
constexpr llvm::StringLiteral kBufferize =
    "eliminate-empty-tensors,one-shot-bufferize{bufferize-function-boundaries "
    "allow-return-allocs-from-loops}";

TEST(PlantedFaults, EachMiscompilesItsWitness) {
  std::unique_ptr<mlir::MLIRContext> context = llvm::cantFail(makeContext());
  loadGeneratedDialects(*context);
  Semantics semantics;
  SourceFile file =
      readSourceFile(BUFSMITH_SOURCE_DIR "/test/unit/Inputs/witnesses.mlir",
                     *context, semantics.types);
  for (const PlantedFault &fault : getPlantedFaults()) {
    SCOPED_TRACE(fault.name.str());
    auto witness = llvm::find_if(file.chunks, [&](const Chunk &chunk) {
      return llvm::StringRef(file.getChunkText(chunk))
          .contains(("// " + fault.name + "\n").str());
    });
    ASSERT_NE(witness, file.chunks.end());
    ASSERT_TRUE(witness->program) << witness->error;
    TestCase &program = *witness->program;
    generateInputs(program, semantics, /*seed=*/0);
    program.pipeline = llvm::cantFail(parsePipeline(kBufferize));
    if (!fault.pass.empty())
      program.pipeline.push_back({fault.pass.str(), {}, {"func.func"}});

    PlantedTarget target(*context, fault);
    CheckContext checkContext{*context, semantics, target};
    target.isEnabled = false;
    Verdict withoutFault =
        checkTestCase(checkContext, program, CheckMode::Quick);
    EXPECT_EQ(withoutFault.verdictKind, VerdictKind::Ok)
        << withoutFault.message;
    EXPECT_EQ(target.getInjectionCount(), 0);
    target.isEnabled = true;
    Verdict withFault = checkTestCase(checkContext, program, CheckMode::Quick);
    if (fault.onlyAddsCopies())
      EXPECT_GT(withFault.allocations.value_or(Allocations()).count,
                withoutFault.allocations.value_or(Allocations()).count);
    else
      EXPECT_TRUE(withFault.isFinding() && isWrongCode(withFault.kind))
          << withFault.message;
  }
}

} // namespace
