// Checks one test case on one build.

#include "oracles/Check.h"

#include "ir/Definedness.h"
#include "oracles/Oracle.h"
#include "oracles/localization/Localization.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace bufsmith {

/// Why a check without a finding shows nothing; empty if it shows something.
static StringRef explainVacuousCheck(Passes passes,
                                     ArrayRef<RunResult> expected) {
  auto bufferizers = llvm::make_filter_range(passes, isBufferizer);
  if (!bufferizers.empty() &&
      llvm::all_of(bufferizers, [](const PassCall &pass) {
        return pass.isSet("test-analysis-only");
      }))
    return "nothing was bufferized, because 'test-analysis-only' is set";
  bool hasUnspecifiedElement = false;
  for (const RunResult &outcome : expected)
    for (const Observation &observation : outcome.observations)
      for (const Cell &cell : observation.data.cells) {
        // An element of an argument or global without a writer is an input.
        if (cell.isSpecified() &&
            (observation.kind == Observation::Result ||
             observation.kind == Observation::Traced || cell.writer != 0))
          return "";
        hasUnspecifiedElement |= !cell.isSpecified();
      }
  return hasUnspecifiedElement
             ? "nothing was compared, because the program neither returns a "
               "specified element nor writes one to a memref argument or global"
             : "";
}

/// Whether other sizes or integers in the generated `invocation` may avoid
/// `fault`.
static bool mayDependOnInputs(const TestCase &program,
                              const Invocation &invocation,
                              const Fault &fault) {
  if (!program.hasGeneratedInputs ||
      !llvm::is_contained(
          {Fault::Undefined, Fault::OutOfBounds, Fault::WrongType}, fault.kind))
    return false;
  auto function =
      program.module.get().lookupSymbol<func::FuncOp>(invocation.function);
  return llvm::any_of(function.getArgumentTypes(), [](Type type) {
    auto shaped = dyn_cast<ShapedType>(type);
    return getElementTypeOrSelf(type).isIntOrIndex() ||
           (shaped && !shaped.hasStaticShape());
  });
}

/// Why some outcomes of the source cannot be relied on, if some cannot.
static std::optional<Verdict> diagnoseSourceRuns(const StageRunner &runner) {
  const TestCase &program = runner.testCase;
  if (runner.expected.empty())
    return Verdict{.verdictKind = VerdictKind::Unsupported,
                   .message = "there is no public function to run"};
  std::optional<Verdict> verdict;
  for (auto [invocation, outcome] :
       llvm::zip(program.invocations, runner.expected)) {
    if (!outcome.fault || (verdict && outcome.fault->isInconclusive()))
      continue;
    Verdict diagnosis = diagnoseSource(*outcome.fault);
    if (mayDependOnInputs(program, invocation, *outcome.fault)) {
      diagnosis.verdictKind = VerdictKind::Unsupported;
      diagnosis.message =
          llvm::formatv("no input was found for which @{0} is defined; record "
                        "one in '{1}'. With the best one, {2}",
                        invocation.function, kInputsAttr, diagnosis.message);
    }
    if (!verdict || diagnosis.verdictKind == VerdictKind::Undefined)
      verdict = std::move(diagnosis);
  }
  return verdict;
}

static void appendToMessage(Verdict &verdict, const Twine &text) {
  verdict.message += ((verdict.message.empty() ? "" : "; ") + text).str();
}

static void reportUnexecutedOps(Verdict &verdict, ArrayRef<Operation *> ops) {
  constexpr size_t kMaxListedLines = 5;
  if (ops.empty())
    return;
  SmallVector<std::string> lines;
  for (Operation *op : ops) {
    verdict.notes.push_back(Note::fromLocation(
        op->getLoc(), llvm::formatv("no input executes this '{0}'",
                                    op->getName().getStringRef())));
    if (lines.size() < kMaxListedLines)
      lines.push_back(std::to_string(verdict.notes.back().line));
  }
  if (ops.size() > lines.size())
    lines.emplace_back("...");
  appendToMessage(verdict,
                  Twine("no input executes the ") +
                      (ops.size() > 1 ? "blocks at lines " : "block at line ") +
                      llvm::join(lines, ", "));
}

static bool usesUnmodelledOp(ArrayRef<RunResult> outcomes) {
  return llvm::any_of(outcomes, [](const RunResult &outcome) {
    return outcome.fault && outcome.fault->kind == Fault::Unsupported;
  });
}

/// Whether input `index` gives other results once calls return copies.
static bool reliesOnReturnedAlias(const StageRunner &runner, size_t index) {
  const TestCase &program = runner.testCase;
  if (!findPass(program.pipeline, PassTrait::CopiesReturnedBuffers))
    return false;
  Program source(runner.checkContext.semantics, *program.module);
  return compareRuns(runner.expected[index],
                     runProgram(source, program.invocations[index],
                                {.layoutGap = getLayoutGap(index),
                                 .copiesCallResults = true}))
      .has_value();
}

/// Returns a fault if input `index` selects between tensors of different
/// shapes. Bufferization supports that, but the contract of elementwise ops
/// does not.
static std::optional<Fault> findMismatchedSelect(const StageRunner &runner,
                                                 size_t index) {
  Program source(runner.checkContext.semantics, *runner.testCase.module);
  DenseMap<Value, Dims> shapes;
  std::optional<Fault> fault;
  auto recordShape = [&](Value value, function_ref<Data()> readData) {
    if (!isa<TensorType>(value.getType()))
      return;
    shapes[value] = readData().shape;
    if (auto select = value.getDefiningOp<arith::SelectOp>();
        select && shapes.lookup(select.getTrueValue()) !=
                      shapes.lookup(select.getFalseValue()))
      fault = Fault{Fault::Unsupported,
                    "the operands' shapes differ, which the conversion to "
                    "linalg does not support",
                    select};
  };
  runProgram(source, runner.testCase.invocations[index],
             {.layoutGap = getLayoutGap(index), .onValue = recordShape});
  return fault;
}

/// `finding`, unless the source breaks a contract on which the passes rely.
static Verdict checkSourceContracts(const StageRunner &runner,
                                    Verdict finding) {
  if (std::optional<Fault> fault = findIllFormedOp(*runner.testCase.module))
    return diagnoseSource(*fault);
  if (finding.invocation &&
      hasTrait(finding.pass, PassTrait::ConvertsElementwiseOps))
    if (std::optional<Fault> fault =
            findMismatchedSelect(runner, *finding.invocation))
      return diagnoseSource(*fault);
  if (finding.invocation && reliesOnReturnedAlias(runner, *finding.invocation))
    return {.verdictKind = VerdictKind::Undefined,
            .message =
                "the result depends on a returned buffer being an alias, which "
                "deallocation and out-parameters do not keep"};
  return finding;
}

static Verdict runChecks(StageRunner &runner, OutputObserver observer) {
  const TestCase &program = runner.testCase;
  std::optional<Verdict> inconclusive = diagnoseSourceRuns(runner);
  if (inconclusive && inconclusive->verdictKind == VerdictKind::Undefined &&
      !program.hasGeneratedInputs)
    return *inconclusive;
  ModuleOp source = *program.module;
  StageResult result =
      runner.runStages(source, program.pipeline.size(), observer);
  Verdict verdict = localizeFailure(runner, source, result);
  if (verdict.isFinding())
    return checkSourceContracts(runner, std::move(verdict));
  // An exact run of the source may have replaced a hashed one, and failed.
  inconclusive = diagnoseSourceRuns(runner);
  // A refusal is known even if the source cannot be run.
  if (inconclusive && inconclusive->verdictKind == VerdictKind::Unsupported &&
      verdict.verdictKind == VerdictKind::Refused)
    return verdict;
  if (inconclusive || verdict.verdictKind != VerdictKind::Ok)
    return inconclusive.value_or(std::move(verdict));

  StageOutput stage{.runner = runner,
                    .source = source,
                    .output = *result.output,
                    .passes = program.pipeline,
                    .allocations = verdict.allocations};
  if (std::optional<Verdict> other = applyOracles(Oracle::WholePipeline, stage))
    return *other;
  if (StringRef reason = explainVacuousCheck(program.pipeline, runner.expected);
      !reason.empty()) {
    verdict.verdictKind = VerdictKind::Unsupported;
    verdict.message = reason;
  } else {
    reportUnexecutedOps(verdict, runner.unexecutedOps);
  }
  return verdict;
}

static size_t countBufferResults(ModuleOp module) {
  size_t count = 0;
  module.walk([&](Operation *op) {
    count +=
        llvm::count_if(op->getResultTypes(), llvm::IsaPred<BaseMemRefType>);
  });
  return count;
}

/// Checks `program` from the first pass whose output can be interpreted.
/// Returns `std::nullopt` if no pass before the first bufferizer gives such an
/// output.
static std::optional<Verdict>
checkFromInterpretableOutput(CheckContext &checkContext, Target &target,
                             const TestCase &program, CheckMode mode,
                             OutputObserver observer) {
  TestCase lowered = program.clone();
  while (lowered.pipeline.size() > 1 &&
         !isBufferizer(lowered.pipeline.front())) {
    PassCall pass = std::move(lowered.pipeline.front());
    lowered.pipeline.erase(lowered.pipeline.begin());
    lowered.module = target.compile(std::move(lowered.module), pass).module;
    // A schedule may bufferize, and its output must not become the reference.
    if (!lowered.module || countBufferResults(*lowered.module) >
                               countBufferResults(*program.module))
      break;
    StageRunner runner(checkContext, target, lowered, mode);
    if (usesUnmodelledOp(runner.expected))
      continue;
    Verdict verdict = runChecks(runner, observer);
    std::string text = "the reference is the output of '" + pass.name +
                       "', because the source is not modelled";
    if (verdict.verdictKind == VerdictKind::Ok)
      appendToMessage(verdict, text);
    else if (!verdict.notes.empty())
      verdict.notes.push_back({.text = text});
    // The undefined behaviour may come from one of the passes.
    if (verdict.verdictKind == VerdictKind::Undefined)
      verdict.verdictKind = VerdictKind::Unsupported;
    return verdict;
  }
  return std::nullopt;
}

Verdict checkOnTarget(CheckContext &checkContext, Target &target,
                      const TestCase &program, CheckMode mode,
                      OutputObserver observer) {
  StageRunner runner(checkContext, target, program, mode);
  Verdict verdict = runChecks(runner, observer);
  if (verdict.verdictKind != VerdictKind::Unsupported || program.twin ||
      !usesUnmodelledOp(runner.expected))
    return verdict;
  return checkFromInterpretableOutput(checkContext, target, program, mode,
                                      observer)
      .value_or(std::move(verdict));
}

} // namespace bufsmith
