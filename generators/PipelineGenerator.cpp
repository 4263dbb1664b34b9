#include "generators/PipelineGenerator.h"

using namespace llvm;

namespace bufsmith {

constexpr StringLiteral kSimplification = "buffer-deallocation-simplification";
constexpr StringLiteral kLowering = "bufferization-lower-deallocations";
constexpr StringLiteral kToMemRef = "convert-bufferization-to-memref";
constexpr StringLiteral kDropResults = "drop-equivalent-buffer-results";

PipelineGenerator::PipelineGenerator(Resolver resolver, bool hasBaseline)
    : resolver(std::move(resolver)), hasBaseline(hasBaseline) {
  // Enough draws to resolve every pass and option before any worker is forked.
  Random random(0);
  for (int i = 0; i < 3000; ++i)
    drawPipeline(random);
}

const Pipeline &PipelineGenerator::resolvePass(const PassCall &pass) {
  auto [entry, isNew] = resolvedPasses.try_emplace(pass.str());
  if (isNew)
    entry->second = expectedToOptional(resolver(pass)).value_or(Pipeline());
  return entry->second;
}

void PipelineGenerator::addPass(Pipeline &pipeline, PassCall pass) {
  const Pipeline &withoutOptions = resolvePass({pass.name, {}, pass.nesting});
  if (withoutOptions.empty())
    return;
  llvm::erase_if(pass.options, [&](const std::string &option) {
    return resolvePass({pass.name, {option}, pass.nesting}).empty();
  });
  if (withoutOptions.front().name == pass.name)
    pipeline.push_back(std::move(pass));
  else
    append_range(pipeline, resolvePass(pass));
}

namespace {

/// Adds options to `pass`, each with a given probability.
struct OptionDrawer {
  bool drawOption(int percent, StringRef option) {
    bool drawn = random.chance(percent);
    if (drawn)
      pass.options.push_back(option.str());
    return drawn;
  }
  bool drawOption(int percent, StringRef key,
                  std::initializer_list<StringRef> values) {
    return drawOption(percent, (key + "=" + random.pick(values)).str());
  }

  Random &random;
  PassCall pass;
};

PassCall drawOneShot(Random &random, bool isFullyBufferized) {
  OptionDrawer options{random, {kOneShot.str()}};
  if (options.drawOption(isFullyBufferized ? 100 : 50, kBoundaries))
    options.drawOption(30, "function-boundary-type-conversion",
                       {"identity-layout-map", "identity-layout-map",
                        "fully-dynamic-layout-map"});
  options.drawOption(88, kLoopsAllocate);
  options.drawOption(10, "unknown-type-conversion=identity-layout-map");
  options.drawOption(3, "buffer-alignment", {"0", "16"});
  if (!options.drawOption(3, "copy-before-write") &&
      !options.drawOption(20, "analysis-heuristic",
                          {"top-down", "bottom-up-from-terminators"}) &&
      options.drawOption(8, "analysis-heuristic=fuzzer"))
    options.drawOption(100, "analysis-fuzzer-seed", {"1", "2", "3", "4"});
  if (!options.drawOption(2, "must-infer-memory-space"))
    options.drawOption(3, "use-encoding-for-memory-space");
  // There is no `dialect-filter`: MLIR does not say whether an op that it
  // leaves on tensors will alias or copy, so such output has no unique
  // semantics.
  if (!isFullyBufferized)
    options.drawOption(85, "allow-unknown-ops");
  return options.pass;
}

PassCall nestInFunctions(StringRef name) {
  return {name.str(), {}, {"func.func"}};
}

PassCall drawCleanUp(Random &random) {
  return {random.pick(
      {"canonicalize", "canonicalize", "cse", "loop-invariant-code-motion"})};
}

} // namespace

void PipelineGenerator::addPreBufferizationPasses(Pipeline &pipeline,
                                                  Random &random) {
  while (random.chance(pipeline.empty() ? 30 : 40)) {
    if (random.chance(35))
      addPass(pipeline, drawCleanUp(random));
    else
      addPass(pipeline,
              {random.pick(
                  {"eliminate-empty-tensors", "eliminate-empty-tensors",
                   "eliminate-empty-tensors", "empty-tensor-to-alloc-tensor",
                   "convert-elementwise-to-linalg",
                   "linalg-generalize-named-ops"})});
  }
}

void PipelineGenerator::addPostBufferizationPasses(Pipeline &pipeline,
                                                   Random &random,
                                                   bool isFullyBufferized) {
  for (int count = 0; random.chance(count || pipeline.empty() ? 45 : 20);
       ++count) {
    int64_t choice = random.range(0, isFullyBufferized ? 9 : 2);
    if (choice < 3) {
      addPass(pipeline, drawCleanUp(random));
    } else if (choice < 6) {
      addPass(pipeline, nestInFunctions(random.pick(
                            {"buffer-hoisting", "buffer-loop-hoisting"})));
    } else if (choice < 8) {
      OptionDrawer options{random, nestInFunctions("promote-buffers-to-stack")};
      options.drawOption(30, "max-alloc-size-in-bytes", {"8", "32"});
      options.drawOption(30, "max-rank-of-allocated-memref", {"0", "3"});
      addPass(pipeline, options.pass);
    } else if (choice == 8) {
      addPass(pipeline, {kDropResults.str()});
    } else if (!findPass(pipeline, kOutParameters)) {
      OptionDrawer options{random, {kOutParameters.str()}};
      options.drawOption(40, "hoist-static-allocs");
      options.drawOption(25, "hoist-dynamic-allocs");
      options.drawOption(20, "add-result-attr");
      addPass(pipeline, options.pass);
    }
  }
}

void PipelineGenerator::addDeallocation(Pipeline &pipeline, Random &random) {
  bool usesSeparatePasses = random.chance(60);
  OptionDrawer options{random,
                       {usesSeparatePasses ? kOwnershipPass.str()
                                           : "buffer-deallocation-pipeline"}};
  options.drawOption(20, "private-function-dynamic-ownership");
  addPass(pipeline, options.pass);
  if ((!usesSeparatePasses || addLowering(pipeline, random)) &&
      random.chance(25))
    addPass(pipeline, nestInFunctions("optimize-allocation-liveness"));
}

bool PipelineGenerator::addLowering(Pipeline &pipeline, Random &random) {
  if (random.chance(25))
    addPass(pipeline, {"canonicalize"});
  if (random.chance(50))
    addPass(pipeline, {kSimplification.str()});
  bool lowers = random.chance(40);
  if (lowers)
    addPass(pipeline, {random.chance(70) ? kLowering.str() : kToMemRef.str()});
  return lowers;
}

Pipeline PipelineGenerator::drawPipeline(Random &random) {
  Pipeline pipeline;
  bool onlyBuffers = random.chance(5);
  // Partial bufferization mixes tensors and buffers, which later stages do not
  // support.
  bool isFullyBufferized = onlyBuffers || random.chance(93);
  if (!onlyBuffers) {
    addPreBufferizationPasses(pipeline, random);
    bool downstream =
        random.chance(4) && !resolvePass({kDownstreamPass.str()}).empty();
    addPass(pipeline, downstream ? PassCall{kDownstreamPass.str()}
                                 : drawOneShot(random, isFullyBufferized));
  }
  // A pipeline that only lowers deallocations tests programs that free their
  // own buffers.
  if (onlyBuffers && random.chance(25)) {
    addLowering(pipeline, random);
    if (!pipeline.empty())
      return pipeline;
  }
  addPostBufferizationPasses(pipeline, random, isFullyBufferized);
  if (pipeline.empty() ||
      (isFullyBufferized && random.chance(onlyBuffers ? 70 : 18)))
    addDeallocation(pipeline, random);
  return pipeline;
}

Pipeline PipelineGenerator::drawBufferizeOnlyPipeline(Random &random) {
  Pipeline pipeline;
  // Compared with a baseline, any pass may have regressed.
  if (hasBaseline && random.chance(50))
    addPass(pipeline, {"eliminate-empty-tensors"});
  addPass(pipeline,
          {kOneShot.str(), {kBoundaries.str(), kLoopsAllocate.str()}});
  return pipeline;
}

} // namespace bufsmith
