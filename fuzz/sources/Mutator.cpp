#include "fuzz/sources/Mutator.h"

#include "generators/CopyFree.h"
#include "generators/PipelineRequirements.h"
#include "generators/mutations/Mutations.h"
#include "generators/twins/Twins.h"
#include "ir/Schedule.h"
#include "ir/TestCaseReader.h"

#include "mlir/IR/Verifier.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace bufsmith {

namespace {
/// The mutations of a whole test case. Their indices follow those of
/// `getMutationTable`.
enum TestCaseMutation : uint8_t { Prune, NewPipeline, NewTwin };
} // namespace

/// How much more interpreter work a mutant may take than its parent.
constexpr int64_t kExtraWork = 50'000;

ArrayRef<StringRef> Mutator::getMutationNames() {
  static const std::vector<StringRef> all = [] {
    std::vector<StringRef> names;
    for (const Mutation &mutation : getMutationTable())
      names.push_back(mutation.name);
    llvm::append_values(names, "prune", "pipeline", "twin");
    return names;
  }();
  return all;
}

std::optional<TestCase> Mutator::parseSeed(StringRef text) {
  std::optional<TestCase> program =
      parseTestCase(text, checkContext.context, checkContext.semantics);
  if (!program)
    return std::nullopt;
  if (generator.options.pipeline)
    program->pipeline = *generator.options.pipeline;
  else if (llvm::errorToBool(
               resolveStoredPipeline(checkContext, program->pipeline)))
    return std::nullopt;
  return program;
}

std::optional<MutationSeed> Mutator::analyzeSeed(StringRef text) {
  std::optional<TestCase> program = parseSeed(text);
  if (!program)
    return std::nullopt;
  MutationSeed parent{std::move(*program)};
  parent.program.module.get()->removeAttr(kCopyFreeAttr);
  parent.program.module->walk(
      [](Operation *op) { op->removeDiscardableAttr(kTwinAttr); });
  auto recordValue = [&](Value value, function_ref<Data()> readData) {
    parent.facts.recordValue(value, readData());
  };
  parent.definedness =
      computeDefinedness(checkContext.semantics, parent.program,
                         {.onValue = recordValue}, parent.work);
  if (parent.definedness < Definedness::PartlyUnspecified)
    return std::nullopt;
  return parent;
}

const MutationSeed *Mutator::loadSeed(StringRef text) {
  auto cached = llvm::find_if(seedCache,
                              [&](auto &entry) { return entry.first == text; });
  if (cached == seedCache.end())
    seedCache.emplace_front(text, analyzeSeed(text));
  else
    seedCache.splice(seedCache.begin(), seedCache, cached);
  if (seedCache.size() > 2)
    seedCache.pop_back();
  return seedCache.front().second ? &*seedCache.front().second : nullptr;
}

Pipeline Mutator::choosePipeline(const MutationSeed &parent,
                                 size_t mutationIndex, Random &random,
                                 Constraints &constraints) {
  constexpr int kMaxAttempts = 4;
  size_t testCaseMutation = mutationIndex - getMutationTable().size();
  // Most mutants keep the pipeline with which their parent added coverage.
  bool drawsPipeline = testCaseMutation == NewPipeline ||
                       testCaseMutation == NewTwin || random.chance(25);
  PipelineFocus focus =
      testCaseMutation == NewTwin ? PipelineFocus::Copies : PipelineFocus::Any;
  Pipeline pipeline = parent.program.pipeline;
  for (int attempt = 1;; ++attempt) {
    if (drawsPipeline)
      pipeline = generator.drawPipeline(focus, random);
    constraints = generator.getConstraints(pipeline, random);
    if (!drawsPipeline || attempt == kMaxAttempts ||
        satisfiesConstraints(*parent.program.module, constraints))
      return pipeline;
  }
}

TestCase Mutator::mutateTestCase(StringRef text, StringRef spliceText,
                                 uint64_t seed) {
  constexpr int kMaxAttempts = 3;
  constexpr int kFreshPercent = 50;
  Random random(seed, llvm::xxh3_64bits(text));
  if (!random.chance(kFreshPercent))
    for (int i = 0; i < kMaxAttempts; ++i) {
      size_t mutationIndex = random.below(getMutationNames().size());
      if (std::optional<TestCase> mutant =
              applyMutation(text, spliceText, mutationIndex, random.next()))
        return std::move(*mutant);
    }
  return generator.generateTestCase(random.next());
}

std::optional<TestCase> Mutator::applyMutation(StringRef text,
                                               StringRef spliceText,
                                               size_t mutationIndex,
                                               uint64_t number) {
  const MutationSeed *spliceSource =
      getMutationNames()[mutationIndex] == "splice" ? loadSeed(spliceText)
                                                    : nullptr;
  const MutationSeed *parent = loadSeed(text);
  if (!parent)
    return std::nullopt;
  if (!spliceSource)
    spliceSource = parent;
  Random random(generator.options.seed, number);
  Constraints constraints;
  Pipeline pipeline =
      choosePipeline(*parent, mutationIndex, random, constraints);
  size_t testCaseMutation = mutationIndex - getMutationTable().size();
  if ((testCaseMutation == NewPipeline &&
       pipeline == parent->program.pipeline) ||
      (testCaseMutation == NewTwin && !avoidsCopies(pipeline)))
    return std::nullopt;

  IRMapping mapping;
  auto module = cast<ModuleOp>(parent->program.module.get()->clone(mapping));
  Mutant mutant{{module, parent->program.invocations},
                parent->facts.remapValues(mapping),
                constraints,
                checkContext.semantics.types,
                random};
  // Without this, programs would grow from one generation to the next.
  if (testCaseMutation == Prune || countOps(module) > constraints.size * 5 / 4)
    pruneProgram(mutant);
  if (mutationIndex < getMutationTable().size()) {
    const Mutation &mutation = getMutationTable()[mutationIndex];
    int64_t requestedCount = random.range(1, mutation.repeats);
    int64_t appliedCount = 0;
    for (int64_t attemptsLeft = 4 * requestedCount;
         appliedCount < requestedCount && attemptsLeft > 0; --attemptsLeft)
      if (SmallVector<OpOperand *> sites = mutant.findSites(); !sites.empty())
        appliedCount += mutation.apply(
            mutant, *random.pick(sites),
            {*spliceSource->program.module, spliceSource->facts});
    if (appliedCount == 0)
      return std::nullopt;
  }
  renumberLocations(module);
  if (testCaseMutation == NewTwin)
    markTwin(module, random);

  TestCase result{std::move(mutant.program.module),
                  std::move(mutant.program.invocations), std::move(pipeline)};
  FirstErrorHandler errorHandler(&checkContext.context);
  int64_t work = 0;
  if (!satisfiesConstraints(module, constraints) || failed(verify(module)) ||
      (findPass(result.pipeline, kTransformInterpreter) &&
       !keepsScheduleTargets(*parent->program.module, module)) ||
      computeDefinedness(checkContext.semantics, result,
                         {.limits = {.work = parent->work + kExtraWork}},
                         work) < parent->definedness)
    return std::nullopt;
  return result;
}

} // namespace bufsmith
