#include "oracles/BaselineOracle.h"

#include "generators/twins/Twins.h"
#include "interpreter/Bufferized.h"
#include "oracles/checker/Diagnosis.h"
#include "oracles/localization/Blame.h"
#include "targets/CachingTarget.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using llvm::formatv;

namespace bufsmith {

std::optional<Verdict> findExcess(const Allocations &actual,
                                  const Allocations &limit,
                                  CountReference reference) {
  StringRef limitName =
      reference == CountReference::Budget ? "the budget" : "the baseline";
  for (auto [name, field] : {std::pair{"allocations", &Allocations::count},
                             {"copies", &Allocations::copies},
                             {"peak bytes", &Allocations::peakBytes}}) {
    if (actual.*field <= limit.*field)
      continue;
    Verdict verdict = makeFinding(
        FailureKind::Allocations, formatv("more {0} than {1}", name, limitName),
        formatv("{0}: {1}, against {2} in {3}", name, actual.*field,
                limit.*field, limitName));
    verdict.allocations = actual;
    verdict.countReference = reference;
    return verdict;
  }
  return std::nullopt;
}

namespace {

/// The two builds. The comparisons of a test case's parts share their outputs.
struct TargetPair {
  explicit TargetPair(CheckContext &checkContext)
      : target(checkContext.target), baseline(*checkContext.baseline) {}

  CachingTarget target;
  CachingTarget baseline;
};

/// Runs the first passes of a test case's pipeline on the baseline, and the
/// rest on the target.
class SplitPipelineTarget : public Target {
public:
  SplitPipelineTarget(TargetPair &builds, Passes pipeline,
                      size_t baselinePassCount)
      : builds(builds), handover(pipeline.begin() + baselinePassCount),
        end(pipeline.end()) {}

  llvm::Expected<Pipeline> resolvePipeline(Passes passes) override {
    return builds.target.resolvePipeline(passes);
  }

  Compilation compile(OwningOpRef<ModuleOp> module, Passes passes) override {
    Passes first(passes.begin(),
                 std::clamp(handover, passes.begin(), passes.end()));
    Passes rest = passes.drop_front(first.size());
    Compilation result{.module = std::move(module)};
    if (!first.empty())
      result = builds.baseline.compile(std::move(result.module), first);
    if (result.module && !rest.empty())
      result = builds.target.compile(std::move(result.module), rest);
    if (result.module && !output && passes.end() == end)
      output = result.module->clone();
    return result;
  }

  std::optional<std::string> findRoundTripError(ModuleOp module,
                                                StringRef pass) override {
    return (handover == end ? builds.baseline : builds.target)
        .findRoundTripError(module, pass);
  }

  /// The output of the whole pipeline for the program, which is compiled
  /// before its twin.
  OwningOpRef<ModuleOp> output;

private:
  TargetPair &builds;
  const PassCall *handover;
  const PassCall *end;
};

/// A source location that has more allocating or copying ops in `worse`.
std::optional<Location> findExtraBuffer(ModuleOp worse, ModuleOp better) {
  llvm::MapVector<std::pair<Location, OperationName>, int> surplus;
  for (auto [module, step] : {std::pair{worse, 1}, {better, -1}})
    module.walk([&](Operation *op) {
      if (isa<memref::AllocOp, memref::CopyOp, bufferization::CloneOp>(op))
        surplus[{op->getLoc(), op->getName()}] += step;
    });
  for (auto [key, count] : surplus)
    if (count > 0)
      return key.first;
  return std::nullopt;
}

/// The target must do worse N times running, or 2N times in all, while the
/// baseline never fails. If the two are alike, chance does that about once in
/// 4^N programs whose outcome depends on the heap. A quick verdict is confirmed
/// before it is stored.
int getRequiredEvidence(FailureKind kind, CheckMode mode) {
  if (mode == CheckMode::Quick)
    return 1;
  return kind == FailureKind::Hang ? 3 : 8;
}

constexpr int kMaxRounds = 64;

class Comparison {
public:
  Comparison(CheckContext &checkContext, TargetPair &builds,
             const TestCase &testCase, CheckMode mode)
      : checkContext(checkContext), builds(builds), testCase(testCase),
        mode(mode), ownTarget(builds, testCase.pipeline, 0),
        baseTarget(builds, testCase.pipeline, testCase.pipeline.size()) {}

  /// After `run`: whether the target got through the whole pipeline.
  bool hasFinalOutput() const { return !!ownTarget.output; }

  Verdict run(OutputObserver observer) {
    Verdict own =
        checkOnTarget(checkContext, ownTarget, testCase, mode, observer);
    if (!own.isFinding() && own.verdictKind != VerdictKind::Ok &&
        own.verdictKind != VerdictKind::Refused)
      return own;
    // Only a thorough check sees invalid IR between passes or in the printer.
    CheckMode rerunMode = own.isFindingOf(FailureKind::InvalidIR)
                              ? std::min(mode, CheckMode::Thorough)
                              : CheckMode::Quick;
    bool haveSameOutputs = builds.target.agreesWith(builds.baseline);
    if (haveSameOutputs && rerunMode == CheckMode::Quick)
      return makeNonRegressionVerdict(own, own, BaselineRelation::Same);
    Verdict base = checkOnTarget(checkContext, baseTarget, testCase, rerunMode);
    // A crash or invalid IR can be compared even if nothing can be run.
    if (base.verdictKind == VerdictKind::InternalError ||
        (base.verdictKind == VerdictKind::Unsupported &&
         (base.symptom == kUnreadable || !isBroken(own) ||
          isWrongCode(own.kind))))
      return {.verdictKind = base.verdictKind,
              .message = "in the baseline: " + base.message};
    std::optional<Verdict> worse = findWorse(own, base);
    if (!worse)
      return makeNonRegressionVerdict(
          own, base,
          haveSameOutputs ? BaselineRelation::Same : findRelation(own, base));

    int requiredCount = getRequiredEvidence(worse->kind, mode);
    int worseCount = 1;
    for (int round = 1; worseCount < requiredCount && round < kMaxRounds;
         ++round) {
      base = checkOnTarget(checkContext, *checkContext.baseline, testCase,
                           rerunMode);
      if (!findWorse(own, base))
        return makeNonRegressionVerdict(own, base, BaselineRelation::Same);
      if (findWorse(checkOnTarget(checkContext, checkContext.target, testCase,
                                  rerunMode),
                    base))
        ++worseCount;
      else
        requiredCount = 2 * getRequiredEvidence(worse->kind, mode);
    }
    if (worseCount < requiredCount)
      return {.verdictKind = VerdictKind::Unsupported,
              .message = "the target fails too rarely to be compared: " +
                         worse->message};
    if (worse->hasSameFailure(own))
      return own;
    if (worse->kind == FailureKind::Allocations)
      return explainExcess(std::move(*worse),
                           base.allocations.value_or(Allocations()));
    return *worse;
  }

private:
  size_t getPassIndex(StringRef pass) const {
    const PassCall *found = findPass(testCase.pipeline, pass);
    return found ? found - testCase.pipeline.data() : 0;
  }

  static bool isBroken(const Verdict &verdict) {
    return verdict.isFinding() && verdict.kind != FailureKind::Allocations;
  }

  /// Whether a build gave right code, however many buffers it took.
  static bool isRight(const Verdict &verdict) {
    return verdict.verdictKind == VerdictKind::Ok ||
           (verdict.isFinding() && !isBroken(verdict));
  }

  /// Whether `own` has a wrong output that `base` gets right in the same run.
  static bool hasOtherWrongOutput(const Verdict &own, const Verdict &base) {
    return own.pass == base.pass && own.invocation == base.invocation &&
           !base.wrongOutputs.empty() &&
           llvm::any_of(own.wrongOutputs, [&](const std::string &output) {
             return !llvm::is_contained(base.wrongOutputs, output);
           });
  }

  std::optional<Verdict> findWorse(Verdict own, const Verdict &base) const {
    if (isBroken(own)) {
      // A baseline that fails in a later pass got this one right, and wrong
      // code is worse than a failure that stops the compiler.
      if (isBroken(base) && !hasOtherWrongOutput(own, base) &&
          getPassIndex(base.pass) <= getPassIndex(own.pass) &&
          (isWrongCode(base.kind) || !isWrongCode(own.kind)))
        return std::nullopt;
      return own;
    }
    if (!isRight(base))
      return std::nullopt;
    if (own.verdictKind == VerdictKind::Refused) {
      own.verdictKind = VerdictKind::Finding;
      own.kind = FailureKind::Refusal;
      own.message = "the baseline compiles what is refused: " + own.message;
      return own;
    }
    if (isRight(own) && own.allocations && base.allocations)
      if (std::optional<Verdict> excess =
              findExcess(*own.allocations, *base.allocations))
        return excess;
    if (own.isFinding() && !base.isFinding() && hasTwinRegressed())
      return own;
    return std::nullopt;
  }

  /// Twins that have come to differ may do so because one of them got better.
  bool hasTwinRegressed() const {
    TestCase twin = cloneWithoutTwin();
    twin.module = findTwin(testCase).module;
    if (!twin.module)
      return true;
    auto own =
        checkOnTarget(checkContext, checkContext.target, twin, CheckMode::Quick)
            .allocations;
    auto base = checkOnTarget(checkContext, *checkContext.baseline, twin,
                              CheckMode::Quick)
                    .allocations;
    return own && base && findExcess(*own, *base);
  }

  /// How `own` relates to `base` if their outputs differ and `own` is no worse.
  BaselineRelation findRelation(const Verdict &own, const Verdict &base) const {
    // A failure that depends on the heap differs even between equal builds.
    if (isBroken(own) || isBroken(base)) {
      constexpr int kRepeatCount = 4;
      for (int index = 0; index < kRepeatCount; ++index) {
        TargetPair fresh(checkContext);
        checkOnTarget(checkContext, fresh.target, testCase, CheckMode::Quick);
        if (fresh.target.agreesWith(fresh.baseline))
          return BaselineRelation::Same;
      }
    }
    if (!isRight(own))
      return BaselineRelation::Different;
    if (!isRight(base))
      return BaselineRelation::FixedFailure;
    return own.allocations && base.allocations &&
                   findExcess(*base.allocations, *own.allocations)
               ? BaselineRelation::FewerAllocations
               : BaselineRelation::Different;
  }

  static Verdict makeNonRegressionVerdict(Verdict own, const Verdict &base,
                                          BaselineRelation relation) {
    own.baselineRelation = relation;
    if (!own.isFinding())
      return own;
    if (!base.isFinding())
      return {.baselineRelation = relation, .allocations = own.allocations};
    own.inBaseline = true;
    return own;
  }

  /// A copy of the test case without its twin.
  TestCase cloneWithoutTwin() const {
    TestCase single = testCase.clone();
    single.module = cloneWithoutTwinMark(*testCase.module);
    single.twin = nullptr;
    return single;
  }

  /// The pass at fault is the first that, left to the baseline along with those
  /// before it, makes the excess go away.
  Verdict explainExcess(Verdict verdict, const Allocations &limit) const {
    TestCase single = cloneWithoutTwin();
    size_t count = 1;
    for (; count < single.pipeline.size(); ++count) {
      SplitPipelineTarget mixed(builds, single.pipeline, count);
      auto counts = checkOnTarget(checkContext, mixed, single, CheckMode::Quick)
                        .allocations;
      if (counts && !findExcess(*counts, limit))
        break;
    }
    verdict.pass = single.pipeline[count - 1].name;

    if (ownTarget.output && baseTarget.output) {
      verdict.notes = {Note::fromLocation(
          findExtraBuffer(*ownTarget.output, *baseTarget.output), "")};
      if (mode == CheckMode::Explained) {
        verdict.before = printListing(*baseTarget.output, verdict.notes);
        verdict.after = printListing(*ownTarget.output, verdict.notes);
      }
    }
    return verdict;
  }

  CheckContext &checkContext;
  TargetPair &builds;
  const TestCase &testCase;
  CheckMode mode;
  SplitPipelineTarget ownTarget;
  SplitPipelineTarget baseTarget;
};

/// Erases the symbols that no entry point of `testCase` reaches.
void eraseUnreachableSymbols(TestCase &testCase) {
  SmallVector<StringRef> roots;
  for (const Invocation &invocation : testCase.invocations)
    roots.push_back(invocation.function);
  for (auto symbol : testCase.module->getOps<SymbolOpInterface>())
    if (!isa<func::FuncOp>(*symbol))
      roots.push_back(symbol.getName());
  SymbolTableCollection symbolTables;
  DenseSet<Operation *> reachable(
      llvm::from_range,
      collectReachableSymbols(symbolTables, *testCase.module, roots));
  for (func::FuncOp function :
       llvm::make_early_inc_range(testCase.module->getOps<func::FuncOp>()))
    if (!reachable.contains(function))
      function.erase();
}

/// Where to divide `invocations` in two: between two entry points if there are
/// several, which stand in runs.
size_t findSplitIndex(ArrayRef<Invocation> invocations) {
  size_t middle = invocations.size() / 2;
  for (size_t distance = 0; distance <= middle; ++distance)
    for (size_t index : {middle - distance, middle + distance})
      if (index > 0 && index < invocations.size() &&
          invocations[index].function != invocations[index - 1].function)
        return index;
  return middle;
}

/// Compares the whole of `testCase`, and then its halves, down to single
/// inputs. A check stops at its first failure and sums its allocations, so one
/// entry point or input could otherwise hide a regression in another.
Verdict compareRecursively(CheckContext &checkContext, TargetPair &builds,
                           const TestCase &testCase, CheckMode mode,
                           OutputObserver observer = nullptr) {
  Comparison comparison(checkContext, builds, testCase, mode);
  Verdict whole = comparison.run(observer);
  ArrayRef<Invocation> invocations = testCase.invocations;
  if (whole.isNewFinding() || whole.verdictKind == VerdictKind::InternalError ||
      invocations.size() < 2 ||
      (whole.baselineRelation == BaselineRelation::Same &&
       comparison.hasFinalOutput()))
    return whole;
  size_t split = findSplitIndex(invocations);
  bool separatesFunctions =
      invocations[split].function != invocations[split - 1].function;
  for (ArrayRef<Invocation> half :
       {invocations.take_front(split), invocations.drop_front(split)}) {
    TestCase part = testCase.clone();
    part.invocations = half;
    // A function that does not compile takes the whole module with it.
    std::optional<TargetPair> ownBuilds;
    if (separatesFunctions && (builds.target.hasFailedCompilation() ||
                               builds.baseline.hasFailedCompilation())) {
      part.twin = nullptr;
      eraseUnreachableSymbols(part);
      ownBuilds.emplace(checkContext);
    }
    Verdict verdict = compareRecursively(
        checkContext, ownBuilds ? *ownBuilds : builds, part, mode);
    if (!verdict.isNewFinding())
      continue;
    if (verdict.invocation)
      *verdict.invocation += half.begin() - invocations.begin();
    return verdict;
  }
  return whole;
}

} // namespace

Verdict checkAgainstBaseline(CheckContext &checkContext,
                             const TestCase &testCase, CheckMode mode,
                             OutputObserver observer) {
  TargetPair builds(checkContext);
  return compareRecursively(checkContext, builds, testCase, mode, observer);
}

bool confirmDifference(CheckContext &checkContext, const TestCase &testCase,
                       int repeatCount) {
  TargetPair first(checkContext);
  checkOnTarget(checkContext, first.target, testCase, CheckMode::Quick);
  return !first.target.agreesWith(first.baseline) &&
         llvm::all_of(llvm::seq(repeatCount), [&](int) {
           TargetPair repeated(checkContext);
           return first.target.agreesWith(repeated.target) &&
                  first.baseline.agreesWith(repeated.baseline);
         });
}

} // namespace bufsmith
