#include "fuzz/sources/TestCaseGenerator.h"

#include "generators/PipelineRequirements.h"
#include "generators/twins/Twins.h"
#include "ir/Schedule.h"
#include "oracles/checker/Probes.h"

namespace bufsmith {

/// The test cases that compare allocations, in percent of all.
constexpr int kCopiesShare = 10;
/// The copy-free chains, in percent of those. In a chain, no other copy hides
/// the one that a twin adds.
constexpr int kChainShare = 50;

TestCaseGenerator::TestCaseGenerator(CheckContext &checkContext,
                                     TestCaseOptions options)
    : options(std::move(options)), checkContext(checkContext) {
  loadGeneratedDialects(checkContext.context);
  if (!this->options.pipeline)
    pipelines.emplace(
        [&checkContext](const PassCall &pass) {
          return resolvePipeline(checkContext, pass);
        },
        checkContext.baseline != nullptr);
  missingOps = findMissingOps(checkContext);
  // Only pipelines with One-Shot Bufferize can meet these bugs.
  if (!pipelines && !findPass(*this->options.pipeline, PassTrait::OneShot))
    return;
  for (Workaround workaround : {Workaround::CallWithCopyBeforeWrite,
                                Workaround::CallWithInferredMemorySpace})
    if (!needsWorkaround(checkContext, workaround))
      obsoleteWorkarounds.insert(workaround);
}

bool TestCaseGenerator::hasSchedule() const {
  return options.schedule ||
         (options.pipeline &&
          findPass(*options.pipeline, kTransformInterpreter));
}

static PipelineFocus getPipelineFocus(Passes pipeline) {
  if (findPass(pipeline, PassRole::Deallocator))
    return PipelineFocus::Deallocate;
  return pipeline.size() > 1 ? PipelineFocus::Optimize
                             : PipelineFocus::Bufferize;
}

Pipeline TestCaseGenerator::drawPipeline(PipelineFocus focus, Random &random) {
  if (!pipelines)
    return *options.pipeline;
  if (focus == PipelineFocus::Copies && !options.schedule)
    return pipelines->drawBufferizeOnlyPipeline(random);
  constexpr int kTries = 20;
  Pipeline pipeline = pipelines->drawPipeline(random);
  for (int i = 0; i < kTries && focus != PipelineFocus::Any &&
                  getPipelineFocus(pipeline) != focus;
       ++i)
    pipeline = pipelines->drawPipeline(random);
  if (options.schedule)
    addScheduleInterpreter(pipeline);
  return pipeline;
}

Constraints TestCaseGenerator::getConstraints(Passes pipeline,
                                              Random &random) const {
  Constraints constraints = deriveConstraints(
      pipeline, checkContext.deallocators, obsoleteWorkarounds, random);
  constraints.size = static_cast<int>(options.size);
  constraints.missingOps = missingOps;
  return constraints;
}

TestCase TestCaseGenerator::generateTestCase(uint64_t number,
                                             const GeneratorBias &bias) {
  PipelineFocus focus = bias.focus;
  Random pipelineRandom(~options.seed, number);
  Random random(options.seed, number);
  if (focus == PipelineFocus::Any &&
      (pipelines ? pipelineRandom : random).chance(kCopiesShare))
    focus = PipelineFocus::Copies;
  TestCase result{.pipeline = drawPipeline(focus, pipelineRandom)};
  bool countsCopies =
      focus == PipelineFocus::Copies && avoidsCopies(result.pipeline);

  Constraints constraints = getConstraints(result.pipeline, random);
  constraints.preferredFamily = bias.preferredFamily;
  constraints.hasHighRanks = bias.hasHighRanks;
  constraints.size = std::max(constraints.size * bias.sizePercent / 100, 1);
  constraints.copyFree = countsCopies && random.chance(kChainShare);
  constraints.mayWriteWithoutSlice = !constraints.copyFree || random.chance(70);
  GeneratedProgram program = generateProgram(
      checkContext.context, checkContext.semantics.types, constraints, random);
  if (countsCopies)
    markTwin(*program.module, random);
  if (options.schedule)
    attachSchedule(*program.module, options.schedule);
  result.module = std::move(program.module);
  result.invocations = std::move(program.invocations);
  return result;
}

} // namespace bufsmith
