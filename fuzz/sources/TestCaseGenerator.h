// Generates the test case for a seed and a case number.

#ifndef BUFSMITH_FUZZ_SOURCES_TESTCASEGENERATOR_H
#define BUFSMITH_FUZZ_SOURCES_TESTCASEGENERATOR_H

#include "generators/Generator.h"
#include "generators/PipelineGenerator.h"
#include "oracles/Check.h"

namespace bufsmith {

struct TestCaseOptions {
  uint64_t seed = 0;
  uint64_t size = 50;
  /// Resolved. Without one, pipelines are drawn too.
  std::optional<Pipeline> pipeline;
  /// If not null, it is attached to each program and runs before the pipeline.
  mlir::ModuleOp schedule;
};

/// Sizes above this are refused.
constexpr uint64_t kMaxSize = 100'000;

/// Adding this to a number gives the number of its next attempt.
constexpr uint64_t kRetryStep = uint64_t{1} << 56;

/// What a pipeline is mostly about.
enum class PipelineFocus : uint8_t {
  Any,
  Bufferize,
  Optimize,
  Deallocate,
  Copies
};

/// How one source of a campaign differs from the seed's plain cases.
struct GeneratorBias {
  PipelineFocus focus = PipelineFocus::Any;
  std::optional<Family> preferredFamily;
  int sizePercent = 100;
  bool hasHighRanks = false;
};

class TestCaseGenerator {
public:
  /// Probes the target, so make it before forking.
  TestCaseGenerator(CheckContext &checkContext, TestCaseOptions options);

  /// Depends only on the options, the target and the arguments.
  TestCase generateTestCase(uint64_t number, const GeneratorBias &bias = {});

  /// The user's pipeline, if there is one.
  Pipeline drawPipeline(PipelineFocus stage, Random &random);
  Constraints getConstraints(Passes pipeline, Random &random) const;

  /// The entries of the op table that the target lacks.
  llvm::ArrayRef<llvm::StringRef> getMissingOps() const { return missingOps; }

  /// Whether every test case runs a transform-dialect schedule.
  bool hasSchedule() const;

  const TestCaseOptions options;

private:
  CheckContext &checkContext;
  std::optional<PipelineGenerator> pipelines;
  std::vector<llvm::StringRef> missingOps;
  WorkaroundSet obsoleteWorkarounds;
};

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_SOURCES_TESTCASEGENERATOR_H
