#include "oracles/localization/Localization.h"

#include "ir/Queries.h"
#include "oracles/checker/Diagnosis.h"
#include "oracles/localization/Blame.h"
#include "oracles/localization/Symptom.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

using namespace mlir;

namespace bufsmith {

Verdict localizeFailure(StageRunner &runner, ModuleOp source,
                        StageResult &result) {
  if (!result.verdict.isFinding() || result.isLocalized)
    return std::move(result.verdict);
  if (result.passCount == 1 && !runner.isPassByPass())
    return explainFailure(runner, std::move(result.verdict),
                          {source, source, *result.output, 1});
  // The pass at fault is the first after which an oracle fires.
  OwningOpRef<ModuleOp> before = cloneWithoutTwinMark(source);
  for (size_t end = 1; before && end <= result.passCount; ++end) {
    Compilation compilation =
        end <= result.passOutputs.size()
            ? Compilation{.module = std::move(result.passOutputs[end - 1])}
            : runner.target.compile(before->clone(),
                                    runner.testCase.pipeline[end - 1]);
    if (compilation.status == Compilation::Died)
      return diagnoseAbnormalExit(compilation.abnormalExit);
    Verdict verdict = compilation.module
                          ? runner.runOracles(source, *compilation.module, end,
                                              /*isSuspect=*/true)
                          : diagnoseCompilation(compilation);
    if (verdict.isFinding())
      return explainFailure(runner, std::move(verdict),
                            {source, *before, *compilation.module, end});
    before = std::move(compilation.module);
  }
  // The failure did not repeat, so only its stage is known.
  return explainFailure(runner, std::move(result.verdict),
                        {source, source, nullptr, result.passCount});
}

/// Whether `verdict` is a lifetime error of a deallocator that was given a
/// program that still has tensors.
static bool deallocatesBeforeBufferization(const Verdict &verdict,
                                           ModuleOp before) {
  return getPassRole(verdict.pass) == PassRole::Deallocator &&
         verdict.kind == FailureKind::Memory && !concernsData(verdict) &&
         containsOp(before, llvm::IsaPred<bufferization::ToTensorOp>);
}

static bool bufferizesFunctionBoundaries(const PassCall &pass) {
  return pass.isSet(kBoundaries) ||
         hasTrait(pass.name, PassTrait::MapsEncodingsToLayouts);
}

Verdict explainFailure(StageRunner &runner, Verdict verdict,
                       FailingPass failing) {
  auto [source, before, after, passCount] = failing;
  const TestCase &program = runner.testCase;
  Passes passes = Passes(program.pipeline).take_front(passCount);
  const PassCall &pass = passes.back();
  verdict.pass = pass.name;
  // Nobody reads the notes of a quick check.
  if (after && verdict.invocation && runner.mode != CheckMode::Quick) {
    size_t index = *verdict.invocation;
    explainWrongCode(
        verdict, runner.checkContext.semantics, source,
        {before, runner.getRunOptions(passCount - 1, index, before)},
        {after, runner.getRunOptions(passCount, index, after)},
        program.invocations[index]);
  }
  if (deallocatesBeforeBufferization(verdict, before)) {
    // Even when it is asked for everything, a bufferizer may leave a value that
    // it cannot convert.
    if (llvm::any_of(passes, bufferizesFunctionBoundaries))
      return {.verdictKind = VerdictKind::Refused,
              .pass = pass.name,
              .message = "bufferization has left a tensor, which the pass does "
                         "not support"};
    verdict.notes.push_back(
        {.text =
             (kDeallocatesEarly + ", which the pass does not support; is '" +
              kBoundaries + "' missing?")
                 .str()});
    verdict.site = kDeallocatesEarly;
  }
  if (runner.mode != CheckMode::Explained)
    return verdict;
  verdict.before = printListing(before, verdict.notes);
  if (after)
    verdict.after = printListing(after, verdict.notes);
  return verdict;
}

} // namespace bufsmith
