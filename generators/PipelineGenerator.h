// Generates pipelines that satisfy MLIR's contracts.

#ifndef BUFSMITH_GENERATORS_PIPELINEGENERATOR_H
#define BUFSMITH_GENERATORS_PIPELINEGENERATOR_H

#include "ir/PassProperties.h"
#include "support/Random.h"

#include "llvm/ADT/StringMap.h"

namespace bufsmith {

/// Draws resolved pipelines from the passes and options that the target
/// accepts.
class PipelineGenerator {
public:
  /// Returns the passes that the target expands a pass to, or an error if the
  /// target rejects the pass.
  using Resolver = std::function<llvm::Expected<Pipeline>(const PassCall &)>;

  /// Probes the target, through `resolver`, for each pass and option.
  PipelineGenerator(Resolver resolver, bool hasBaseline);

  Pipeline drawPipeline(Random &random);
  /// Draws a pipeline that only bufferizes, with the options under which copies
  /// are checked.
  Pipeline drawBufferizeOnlyPipeline(Random &random);

private:
  const Pipeline &resolvePass(const PassCall &pass);
  void addPass(Pipeline &pipeline, PassCall pass);
  void addPreBufferizationPasses(Pipeline &pipeline, Random &random);
  void addPostBufferizationPasses(Pipeline &pipeline, Random &random,
                                  bool isFullyBufferized);
  void addDeallocation(Pipeline &pipeline, Random &random);
  /// Adds passes that process `bufferization.dealloc`. Returns true if they
  /// lower it.
  bool addLowering(Pipeline &pipeline, Random &random);

  Resolver resolver;
  bool hasBaseline;
  /// The results of `resolver` by pass text; empty for a rejected pass.
  llvm::StringMap<Pipeline> resolvedPasses;
};

} // namespace bufsmith

#endif // BUFSMITH_GENERATORS_PIPELINEGENERATOR_H
