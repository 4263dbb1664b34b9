#include "triage/causes/CauseAnalysis.h"

#include "oracles/checker/Diagnosis.h"
#include "oracles/localization/Symptom.h"
#include "triage/causes/ForcedCopies.h"
#include "triage/causes/RewriteBisection.h"

using namespace mlir;

namespace bufsmith {

RootCause getUnrepairedCause(const Verdict &failure, const Trigger &trigger) {
  UnrepairedFailure detail{failure.kind, failure.symptom};
  if (failure.kind == FailureKind::Crash)
    detail.symptom = getCrashIdentity(failure.symptom);
  if (failure.kind == FailureKind::Crash ||
      failure.kind == FailureKind::InvalidIR ||
      failure.kind == FailureKind::Refusal)
    return {failure.pass, detail, failure.inBaseline};
  if (!failure.site.empty()) {
    detail.symptom = failure.site;
    return {failure.pass, detail, failure.inBaseline};
  }
  // How wrong data shows, and which count is highest, depends on the program.
  if (concernsData(failure) && failure.symptom != kContradictedType)
    detail = {FailureKind::WrongResult, "wrong data"};
  else if (failure.countReference == CountReference::Baseline)
    detail.symptom = "more buffers or copies than the baseline";
  detail.ops = trigger.ops;
  return {failure.pass, detail, failure.inBaseline};
}

RootCause getHeapDependentCause(const Verdict &failure,
                                const Trigger &trigger) {
  return {failure.pass, HeapDependence{failure.site, trigger.options},
          failure.inBaseline};
}

static std::optional<CopySite> findRepairingSite(CheckContext &checkContext,
                                                 const TestCase &reduced,
                                                 const Verdict &failure) {
  std::optional<TestCase> input =
      startAtPass(checkContext, reduced, failure.pass);
  if (!input)
    return std::nullopt;
  for (const CopySite &site : listCopySites(*input->module))
    if (isRepairedByCopies(checkContext, *input, *failure.invocation, site))
      return site;
  return std::nullopt;
}

static Names listEarlierPasses(const TestCase &reduced, StringRef pass) {
  Names names;
  for (const PassCall &call : llvm::make_range(
           reduced.pipeline.data(), findPass(reduced.pipeline, pass)))
    names.push_back(call.name);
  return names;
}

/// Returns the op of `source` whose result the invalid op of `failure` uses, if
/// it is no view or boilerplate.
static Operation *findProducerOfInvalidOp(ModuleOp source,
                                          const Verdict &failure) {
  Operation *found = nullptr;
  source.walk([&](Operation *op) {
    Note position = Note::fromLocation(op->getLoc(), "");
    if (failure.notes.empty() || position.line != failure.notes.front().line ||
        position.column != failure.notes.front().column ||
        !countsTowardsSize(op))
      return;
    for (Value operand : op->getOperands())
      if (Operation *producer = operand.getDefiningOp();
          producer && getSpecificity(producer) > Specificity::View &&
          isa<TensorType, BaseMemRefType>(operand.getType()))
        found = producer;
  });
  return found;
}

RootCause identifyRootCause(CheckContext &checkContext, const TestCase &reduced,
                            const Verdict &failure) {
  Trigger trigger = findTrigger(reduced, failure.pass);
  RootCause unrepaired = getUnrepairedCause(failure, trigger);
  if (!isWrongCode(failure.kind) && failure.kind != FailureKind::InvalidIR)
    return unrepaired;
  bool isBufferizerFailure = getPassRole(failure.pass) == PassRole::Bufferizer;
  auto searchRepair = [&]() -> RootCause {
    if (mayBeMissedConflict(failure))
      if (auto site = findRepairingSite(checkContext, reduced, failure))
        return {failure.pass,
                MissingCopy{*site, trigger.options,
                            listEarlierPasses(reduced, failure.pass)},
                failure.inBaseline};
    if (!isBufferizerFailure)
      if (std::vector<FaultyRewrite> rewrites = bisectRewrites(
              checkContext, reduced, failure, StepSearch::Linear);
          !rewrites.empty())
        return {"", rewrites.front(), failure.inBaseline};
    if (isBufferizerFailure && failure.kind == FailureKind::InvalidIR)
      if (Operation *producer =
              findProducerOfInvalidOp(*reduced.module, failure))
        return {failure.pass,
                WrongResultType{producer->getName().getStringRef().str()},
                failure.inBaseline};
    return unrepaired;
  };
  return runIsolated(getResourceLimits(checkContext, countOps(*reduced.module)),
                     searchRepair)
      .value.value_or(unrepaired);
}

} // namespace bufsmith
