#include "triage/causes/RewriteBisection.h"

#include "ir/Definedness.h"
#include "oracles/checker/StageRunner.h"
#include "triage/causes/Trigger.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

namespace bufsmith {

/// `description` is an element of `TracedCompilation::rewrites`.
static FaultyRewrite parsePattern(StringRef description) {
  auto [rootOp, action] = description.split(' ');
  StringRef name = action.split("pattern: ").second.split('<').first;
  name = name.substr(name.find_last_of(':') + 1);
  return {name.empty() ? "without a name" : name.str(),
          name.empty() ? rootOp.str() : rootOp.split('.').first.str()};
}

/// Returns the folds that may have turned `before` into `after`.
static std::vector<FaultyRewrite> findFolds(ModuleOp before, ModuleOp after) {
  // A fold keeps the locations of the ops that remain.
  auto getIdentity = [](Operation *op) {
    return std::pair(op->getLoc(), op->getName());
  };
  auto hashOp = [](Operation *op) -> size_t {
    return OperationEquivalence::computeHash(
        op, [](Value value) { return hash_value(value.getType()); },
        OperationEquivalence::ignoreHashValue);
  };
  DenseMap<std::pair<Location, OperationName>, int> removedCounts;
  std::map<size_t, int> changedCounts;
  for (auto [module, step] : {std::pair{before, 1}, {after, -1}})
    module.walk([&](Operation *op) {
      removedCounts[getIdentity(op)] += step;
      changedCounts[hashOp(op)] += step;
    });
  SmallVector<Operation *> foldedOps;
  before.walk([&](Operation *op) {
    if (countsTowardsSize(op) && changedCounts[hashOp(op)] > 0 &&
        !isOpTriviallyDead(op))
      foldedOps.push_back(op);
  });
  // A fold leaves its producers dead and lets simple users fold, so the last of
  // the most specific ops is the likeliest to be at fault.
  std::ranges::reverse(foldedOps);
  std::ranges::stable_sort(foldedOps, std::greater(), [](Operation *op) {
    return std::pair(op->getNumRegions() == 0, getSpecificity(op));
  });
  std::vector<FaultyRewrite> folds;
  for (Operation *op : foldedOps)
    folds.push_back({.root = op->getName().getStringRef().str(),
                     .isInPlace = removedCounts[getIdentity(op)] <= 0});
  return folds;
}

/// Returns nothing if the target cannot trace its rewrites.
static std::optional<std::vector<FaultyRewrite>>
bisectOnTarget(CheckContext &checkContext, const TestCase &testCase,
               const Verdict &failure, StepSearch search) {
  Target &target = checkContext.target;
  StageRunner runner(checkContext, target, testCase, CheckMode::Quick);
  auto isWrong = [&](const Compilation &compilation, size_t passCount) {
    return !compilation.module || findIllFormedOp(*compilation.module) ||
           runner
               .runOracles(*testCase.module, *compilation.module, passCount,
                           /*isSuspect=*/true)
               .isFinding();
  };

  // A pipeline may have the pass several times.
  OwningOpRef<ModuleOp> input = cloneWithoutTwinMark(*testCase.module);
  size_t passCount = 0;
  std::optional<TracedCompilation> whole;
  auto compileUpTo = [&](int32_t lastStep) {
    return target.compileUpToRewrite(
        input->clone(), testCase.pipeline[passCount - 1], lastStep);
  };
  while (true) {
    if (!input || ++passCount > testCase.pipeline.size())
      return std::vector<FaultyRewrite>();
    whole = compileUpTo(INT32_MAX);
    if (!whole)
      return std::nullopt;
    if (testCase.pipeline[passCount - 1].name == failure.pass &&
        isWrong(whole->compilation, passCount))
      break;
    input = std::move(whole->compilation.module);
  }
  if (whole->rewrites.empty() &&
      !hasTrait(failure.pass, PassTrait::AppliesPatterns))
    return std::vector<FaultyRewrite>();

  // The IR is right after `rightStep`, and wrong after `wrongStep`.
  int32_t rightStep = -1;
  auto wrongStep = static_cast<int32_t>(2 * whole->rewrites.size());
  OwningOpRef<ModuleOp> before = input->clone();
  OwningOpRef<ModuleOp> after = std::move(whole->compilation.module);
  while (rightStep + 1 < wrongStep) {
    constexpr int32_t kMaxLinearSteps = 512;
    int32_t step = search == StepSearch::Linear && rightStep < kMaxLinearSteps
                       ? rightStep + 1
                       : (rightStep + wrongStep) / 2;
    Compilation compilation = std::move(compileUpTo(step)->compilation);
    bool isStepWrong = isWrong(compilation, passCount);
    (isStepWrong ? wrongStep : rightStep) = step;
    (isStepWrong ? after : before) = std::move(compilation.module);
  }
  if (wrongStep % 2 == 1)
    return std::vector{parsePattern(whole->rewrites[wrongStep / 2])};
  return after ? findFolds(*before, *after) : std::vector<FaultyRewrite>();
}

std::vector<FaultyRewrite> bisectRewrites(CheckContext &checkContext,
                                          const TestCase &testCase,
                                          const Verdict &failure,
                                          StepSearch search) {
  auto rewrites = bisectOnTarget(checkContext, testCase, failure, search);
  if (Target *linked = checkContext.reference;
      !rewrites && linked &&
      !errorToBool(linked->resolvePipeline(testCase.pipeline).takeError())) {
    CheckContext reference = checkContext.withTarget(*linked);
    Verdict verdict = checkIsolated(reference, testCase, CheckMode::Thorough);
    if (verdict.isFindingOf(failure.kind) && verdict.pass == failure.pass &&
        verdict.message == failure.message)
      rewrites = bisectOnTarget(reference, testCase, failure, search);
  }
  return rewrites.value_or(std::vector<FaultyRewrite>());
}

} // namespace bufsmith
