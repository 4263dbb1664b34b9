// The generator and `satisfiesConstraints` implement the same rules separately,
// and must agree.

#include "generators/PipelineRequirements.h"
#include "fuzz/sources/TestCaseGenerator.h"
#include "targets/Registry.h"

#include "mlir/Support/DebugStringHelper.h"
#include "gtest/gtest.h"

using namespace bufsmith;

namespace {

TEST(PipelineRequirements, GeneratedProgramsSatisfyTheDerivedConstraints) {
  constexpr int kProgramCount = 1500;
  std::unique_ptr<mlir::MLIRContext> context = llvm::cantFail(makeContext());
  Semantics semantics;
  std::unique_ptr<Target> target = makeLinkedTarget(*context);
  CheckContext checkContext{*context, semantics, *target};
  TestCaseGenerator generator(checkContext, {});
  Constraints previousConstraints;
  int rejectedCount = 0;
  for (int number = 0; number < kProgramCount; ++number) {
    Random random(5, number);
    Pipeline pipeline = generator.drawPipeline(PipelineFocus::Any, random);
    // This is `deriveConstraints`, plus the ops that the target lacks.
    Constraints constraints = generator.getConstraints(pipeline, random);
    GeneratedProgram program =
        generateProgram(*context, semantics.types, constraints, random);
    ASSERT_TRUE(satisfiesConstraints(*program.module, constraints))
        << "program " << number << " for " << printPipeline(pipeline) << ":\n"
        << mlir::debugString(*program.module);
    if (!satisfiesConstraints(*program.module, previousConstraints))
      ++rejectedCount;
    previousConstraints = constraints;
  }
  // A predicate that accepts every program would pass the assertion above.
  EXPECT_GT(rejectedCount, kProgramCount / 50);
}

} // namespace
