#include "oracles/checker/StageRunner.h"

#include "ir/Coverage.h"
#include "oracles/Oracle.h"

using namespace mlir;

namespace bufsmith {

StageRunner::StageRunner(CheckContext &checkContext, Target &target,
                         const TestCase &program, CheckMode mode)
    : checkContext(checkContext), target(target), testCase(program), mode(mode),
      hashLogs(program.invocations.size()) {
  Program source(checkContext.semantics, *program.module);
  for (auto [index, invocation] : llvm::enumerate(program.invocations))
    expected.push_back(runProgram(
        source, invocation,
        {.layoutGap = getLayoutGap(index), .hashLog = &hashLogs[index]}));
  if (program.hasGeneratedInputs)
    unexecutedOps = findUnexecutedOps(source);
  // A hashed op may read more elements than it needs, or cause a fault later.
  if (llvm::any_of(expected, [](const RunResult &outcome) {
        return outcome.fault && !outcome.fault->isInconclusive();
      }))
    makeExpectedExact();
}

void StageRunner::makeExpectedExact() {
  Program source(checkContext.semantics, *testCase.module);
  for (auto [index, invocation] : llvm::enumerate(testCase.invocations)) {
    if (!std::exchange(hashLogs[index], {}).hasReadOperands)
      continue;
    if (!exactLog) {
      exactLog = std::make_unique<HashLog>();
      exactLog->exactOutputs.emplace();
    }
    expected[index] = runProgram(
        source, invocation,
        {.layoutGap = getLayoutGap(index), .hashLog = exactLog.get()});
  }
}

RunOptions getOutputRunOptions(const RunResult &reference, size_t index) {
  RunOptions options{.level = Level::Compiled,
                     .layoutGap = getLayoutGap(index),
                     .unspecifiedCopies = reference.unspecifiedCopies};
  // This is far more than any lowering to loops needs.
  options.limits.iterations = 100'000 + (64 * reference.work);
  if (reference.peakStackBytes <= kNativeStackBytes)
    options.limits.stackBytes = kNativeStackBytes;
  return options;
}

RunOptions StageRunner::getRunOptions(size_t passCount, size_t inputIndex,
                                      ModuleOp output) const {
  LevelInference levels(*testCase.module, output);
  return getRunOptions(passCount, inputIndex, levels);
}

RunOptions StageRunner::getRunOptions(size_t passCount, size_t inputIndex,
                                      LevelInference &levels) const {
  RunOptions options = getOutputRunOptions(expected[inputIndex], inputIndex);
  options.level =
      passCount == 0
          ? Level::Source
          : levels.inferLevel(testCase.invocations[inputIndex].function);
  options.source = *testCase.module;
  options.hashLog = exactLog.get();
  for (const PassCall &pass : Passes(testCase.pipeline).take_front(passCount)) {
    options.executesBufferCasts = isBufferizer(pass);
    // A deallocator answers only for the allocations that exist when it runs.
    if (checkContext.isDeallocator(pass) ||
        hasTrait(pass.name, PassTrait::Allocates))
      options.checkOwnership = checkContext.isDeallocator(pass);
  }
  return options;
}

Verdict StageRunner::runOracles(ModuleOp source, ModuleOp output,
                                size_t passCount, bool isSuspect) {
  StageOutput stage{*this, source, output,
                    Passes(testCase.pipeline).take_front(passCount), isSuspect};
  Verdict verdict = applyOracles(Oracle::EachStage, stage).value_or(Verdict());
  verdict.allocations = stage.allocations;
  return verdict;
}

StageResult StageRunner::runStages(ModuleOp source, size_t passCount,
                                   OutputObserver observer) {
  Passes passes = testCase.pipeline;
  StageResult result{.output = cloneWithoutTwinMark(source)};
  for (size_t end = 1; end <= passCount; ++end) {
    bool bufferizes = isBufferizer(passes[end - 1]);
    bool endsStage = end == passCount || bufferizes;
    if (!endsStage && !isPassByPass())
      continue;
    size_t begin = std::exchange(result.passCount, end);
    Compilation compilation = target.compile(std::move(result.output),
                                             passes.slice(begin, end - begin));
    if (compilation.status == Compilation::Died)
      return {diagnoseAbnormalExit(compilation.abnormalExit),
              /*isLocalized=*/true};
    result.output = std::move(compilation.module);
    if (!result.output) {
      result.verdict = diagnoseCompilation(compilation);
      break;
    }
    if (isPassByPass() && end < passCount)
      result.passOutputs.emplace_back(result.output->clone());
    if (observer && bufferizes)
      observer(*result.output);
    if (!endsStage)
      continue;
    // A stage that could not be run leaves the whole check inconclusive.
    Verdict verdict = runOracles(source, *result.output, end);
    if (result.verdict.verdictKind == VerdictKind::Ok || verdict.isFinding())
      result.verdict = std::move(verdict);
    if (result.verdict.isFinding())
      break;
  }
  return result;
}

} // namespace bufsmith
