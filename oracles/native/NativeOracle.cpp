#include "oracles/native/NativeOracle.h"

#include "generators/twins/Twins.h"
#include "interpreter/dialects/ExternalCalls.h"
#include "ir/Queries.h"
#include "oracles/checker/Diagnosis.h"
#include "oracles/checker/PermittedValues.h"
#include "oracles/native/Harness.h"
#include "targets/native/Executable.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using llvm::Error;
using llvm::formatv;

namespace bufsmith {

std::string NativeStatus::str() const {
  static constexpr std::array kNames{"agrees", "not reproduced", "unavailable",
                                     "confirmed", "disagrees"};
  return kNames[result] + (reason.empty() ? "" : ": " + reason);
}

namespace {

/// The tolerated error of native results, in units in the last place.
constexpr uint64_t kHalfPrecisionTolerance = 1;
constexpr uint64_t kTranscendentalTolerance = 16;

/// The time allowed for each unit of `RunResult::work`. Even the interpreter is
/// faster, so only an infinite loop times out.
constexpr Seconds kTimePerElement{1e-7};

NativeStatus makeUnavailableStatus(const Twine &reason) {
  return {NativeStatus::Unavailable, reason.str()};
}

bool mayBeTranscendental(Operation *op) {
  return isa<linalg::SoftmaxOp>(op) ||
         op->getName().getDialectNamespace() == "math";
}

/// Unsigned and signed integers are signless in the lowered program.
std::vector<Invocation> stripSigns(std::vector<Invocation> invocations) {
  for (Invocation &invocation : invocations)
    for (Data &data : invocation.arguments)
      if (Type &type = data.format.type; type.isInteger())
        type = IntegerType::get(type.getContext(), data.format.width);
  return invocations;
}

/// Returns why `op` must not be executed natively, or "" if it may be. A call
/// of an unknown function would run whichever symbol of this process has its
/// name.
std::string getNativeObstacle(Operation *op) {
  if (auto call = dyn_cast<func::CallOp>(op)) {
    auto callee = SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
        op, call.getCalleeAttr());
    if (callee && callee.isExternal() &&
        llvm::is_contained(
            {RuntimeFunction::Unknown, RuntimeFunction::VerifyMemref},
            classifyDeclaration(callee)))
      return formatv("@{0} has no body", call.getCallee());
  }
  // LLVM packs the lanes of a vector, but gives each narrow scalar a byte.
  if (isa<vector::LoadOp, vector::StoreOp, vector::MaskedLoadOp,
          vector::MaskedStoreOp, vector::ExpandLoadOp, vector::CompressStoreOp>(
          op)) {
    Type element =
        getElementTypeOrSelf(op->getOperand(isa<vector::StoreOp>(op) ? 1 : 0));
    if (element.isIntOrFloat() && element.getIntOrFloatBitWidth() % 8 != 0)
      return formatv("'{0}' accesses elements of type {1}",
                     op->getName().getStringRef(), element);
  }
  // `simplifyTypes` drops the signedness.
  if (auto print = dyn_cast<vector::PrintOp>(op);
      print && print.getSource() &&
      getElementTypeOrSelf(print.getSource()).isUnsignedInteger())
    return "the program prints an unsigned integer";
  return "";
}

/// Returns the traced values of `reference`, with the leading numbers of `bits`
/// as their scalars. Removes those numbers, or returns `std::nullopt` if there
/// are too few.
std::optional<std::vector<Observation>>
consumeTracedValues(const RunResult &reference, ArrayRef<uint64_t> &bits) {
  std::vector<Observation> values = reference.getTracedValues();
  for (Observation &value : values) {
    if (bits.size() < value.data.cells.size())
      return std::nullopt;
    for (Cell &cell : value.data.cells)
      cell = Cell::of(value.data.format.truncate(bits.consume_front()));
  }
  return values;
}

/// Checks one test case natively, inside a sandbox.
class NativeChecker {
public:
  /// `source` is the module of `testCase` or its twin.
  NativeChecker(CheckContext &checkContext, Lowering &lowering,
                const TestCase &testCase, ModuleOp source)
      : checkContext(checkContext), lowering(lowering), testCase(testCase),
        source(source), isApproximate(containsOp(source, mayBeTranscendental)) {
  }

  NativeStatus run() {
    Compilation compilation = checkContext.target.compile(
        cloneWithoutTwinMark(source), testCase.pipeline);
    module = std::move(compilation.module);
    if (!module)
      return makeUnavailableStatus("the pipeline gives no output");
    if (llvm::none_of(testCase.pipeline, isBufferizer) &&
        containsOp(*module, llvm::IsaPred<bufferization::ToTensorOp,
                                          bufferization::ToBufferOp>))
      return makeUnavailableStatus(
          "only a bufferizer can join tensors and buffers");
    if (std::string obstacle = interpretOutput(); !obstacle.empty())
      return makeUnavailableStatus(obstacle);
    if (runs.empty())
      return makeUnavailableStatus(
          "the interpreter gives no results to compare");
    if (Error error = compileOutput())
      return makeUnavailableStatus(toString(std::move(error)));

    NativeStatus worstStatus;
    for (size_t entryIndex = 0; entryIndex < runs.size(); ++entryIndex)
      if (NativeStatus status = compareEntry(entryIndex);
          status.result > worstStatus.result)
        worstStatus = std::move(status);
    return worstStatus;
  }

private:
  /// The interpreter's results for one invocation, before and after the
  /// pipeline.
  struct InterpretedRun {
    size_t invocationIndex = 0;
    RunResult source;
    RunResult output;
    bool isMiscompiled = false;
  };

  RepeatableRun getSourceRun(const InterpretedRun &run) {
    return {
        source, {.layoutGap = getLayoutGap(run.invocationIndex)}, run.source};
  }

  RepeatableRun getOutputRun(const InterpretedRun &run) {
    return {*module, getOutputRunOptions(run.source, run.invocationIndex),
            run.output};
  }

  /// Fills `runs`. Returns why they cannot be repeated natively, or "".
  std::string interpretOutput() {
    Program sourceProgram(checkContext.semantics, source);
    Program outputProgram(checkContext.semantics, *module);
    for (auto [index, invocation] : llvm::enumerate(testCase.invocations)) {
      InterpretedRun run{index};
      run.source =
          runProgram(sourceProgram, invocation, getSourceRun(run).options);
      if (run.source.fault)
        continue;
      run.output =
          runProgram(outputProgram, invocation, getOutputRun(run).options);
      std::optional<Verdict> verdict = compareWithPermittedValues(
          checkContext.semantics, invocation, testCase.pipeline,
          getSourceRun(run), getOutputRun(run));
      run.isMiscompiled = verdict && verdict->isFinding();
      if (!verdict || run.isMiscompiled)
        runs.push_back(std::move(run));
    }
    std::string obstacle;
    for (const Program *program : {&sourceProgram, &outputProgram})
      program->forEachExecuted([&](Operation *op) {
        if (obstacle.empty())
          obstacle = getNativeObstacle(op);
      });
    for (const InterpretedRun &run : runs)
      for (const Observation &value : run.output.getTracedValues())
        if (std::ssize(value.data.shape) > Harness::kMaxRank)
          obstacle = formatv("the rank of {0} exceeds {1}", value.describe(),
                             Harness::kMaxRank);
    return obstacle;
  }

  Error compileOutput() {
    loweredModule = module->clone();
    if (Error error = lowering.lowerToBuffers(loweredModule, kVectorScale))
      return error;
    harness.emplace(*loweredModule, /*sharesPrinting=*/true);
    harness->defineRuntimeFunctions();
    std::vector<Invocation> invocations = stripSigns(testCase.invocations);
    std::vector<std::string> entries;
    for (const InterpretedRun &run : runs) {
      entries.push_back(formatv("bufsmith.invocation{0}", run.invocationIndex));
      if (Error error = harness->addCaller(entries.back(), invocations,
                                           run.invocationIndex))
        return error;
    }
    if (Error error = lowering.toLLVM(loweredModule))
      return error;
    return executable.compile(*loweredModule, entries);
  }

  using Execution = IsolatedResult<std::vector<uint64_t>>;

  /// Runs the entry in its own process, so that it starts with fresh globals.
  Execution executeEntry(size_t entryIndex) {
    auto work = static_cast<double>(runs[entryIndex].output.work);
    return runIsolated({.time = checkContext.timeout + work * kTimePerElement},
                       [&] { return executable.run(entryIndex); });
  }

  /// Compares `execution` with the values that `reference` permits. `passes`
  /// and `output` are as for `replacePermittedValues`.
  NativeStatus compareExecution(const Execution &execution,
                                const Invocation &invocation,
                                const RepeatableRun &reference,
                                Passes passes = {},
                                const RepeatableRun *output = nullptr) {
    if (!execution.value)
      return {NativeStatus::Disagrees,
              "native code " + describeAbnormalExit(execution.exit)};
    ArrayRef<uint64_t> bits = *execution.value;
    std::optional<std::vector<Observation>> tracedValues =
        consumeTracedValues(reference.outcome, bits);
    if (!tracedValues)
      return {NativeStatus::Disagrees, "native code prints too few values"};
    std::optional<std::vector<Observation>> observations =
        harness->decodeObservations(invocation.function, bits);
    if (!observations)
      return {NativeStatus::Disagrees,
              "native code returns an impossible shape"};

    auto isClose = [&](const ScalarFormat &format, uint64_t lhs, uint64_t rhs) {
      uint64_t tolerance = isApproximate ? kTranscendentalTolerance : 0;
      if (format.width == 16)
        tolerance = kHalfPrecisionTolerance;
      return format.floating && llvm::AbsoluteDifference(lhs, rhs) <= tolerance;
    };
    llvm::append_range(*observations, *tracedValues);
    RunResult actual{.observations = std::move(*observations),
                     .trace = reference.outcome.trace};
    if (!findDifference(reference.outcome, actual, isClose))
      return {};
    std::optional<Verdict> undecided = replacePermittedValues(
        checkContext.semantics, invocation, passes, reference, output, actual);
    if (std::optional<Difference> difference =
            findDifference(reference.outcome, actual, isClose))
      return {NativeStatus::Disagrees,
              formatv("{0} is {1} natively, but {2} when interpreted",
                      difference->position, difference->actual,
                      difference->expected)};
    return undecided ? makeUnavailableStatus(undecided->message)
                     : NativeStatus();
  }

  NativeStatus compareEntry(size_t entryIndex) {
    const InterpretedRun &run = runs[entryIndex];
    Execution execution = executeEntry(entryIndex);
    const ProcessResult &exit = execution.exit;
    bool isInfiniteLoop =
        exit.cause == ProcessResult::TimedOut && run.output.fault;
    if (exit.cause != ProcessResult::Finished &&
        exit.cause != ProcessResult::Crashed && !isInfiniteLoop)
      return makeUnavailableStatus("native code " + describeAbnormalExit(exit));

    const Invocation &invocation = testCase.invocations[run.invocationIndex];
    RepeatableRun output = getOutputRun(run);
    // After a fault the behaviour of the output is undefined.
    NativeStatus status;
    if (!run.output.fault)
      status = compareExecution(execution, invocation, output);
    if (status.result == NativeStatus::Disagrees) {
      status.reason += formatv(" (@{0}, invocation {1})", invocation.function,
                               run.invocationIndex)
                           .str();
      return status;
    }
    if (!run.isMiscompiled)
      return status;
    status = compareExecution(execution, invocation, getSourceRun(run),
                              testCase.pipeline, &output);
    return {status.result == NativeStatus::Disagrees
                ? NativeStatus::Confirmed
                : NativeStatus::NotReproduced};
  }

  CheckContext &checkContext;
  Lowering &lowering;
  const TestCase &testCase;
  ModuleOp source;
  const bool isApproximate;
  /// The pipeline's output.
  OwningOpRef<ModuleOp> module;
  OwningOpRef<ModuleOp> loweredModule;
  std::vector<InterpretedRun> runs;
  std::optional<Harness> harness;
  Executable executable;
};

NativeStatus runNativelyInSandbox(CheckContext &checkContext,
                                  Lowering &lowering, const TestCase &testCase,
                                  const Verdict &verdict) {
  bool isWrongCode = verdict.isFinding() && bufsmith::isWrongCode(verdict.kind);
  if (verdict.isFinding() &&
      (verdict.kind == FailureKind::Crash || verdict.kind == FailureKind::Hang))
    return makeUnavailableStatus("the pipeline gives no output");

  auto checkProgramAndTwin = [&] {
    NativeStatus status =
        NativeChecker(checkContext, lowering, testCase, *testCase.module).run();
    if (status.result == NativeStatus::Agrees && isWrongCode)
      if (Twin twin = findTwin(testCase); twin.module)
        status =
            NativeChecker(checkContext, lowering, testCase, *twin.module).run();
    return status;
  };
  ResourceLimits limits =
      getResourceLimits(checkContext, countOps(*testCase.module));
  limits.time += ResourceLimits().time;
  auto [exit, result] = runIsolated(limits, checkProgramAndTwin);
  if (!result)
    return makeUnavailableStatus((exit.pass.empty() ? "bufsmith" : exit.pass) +
                                 " " + describeAbnormalExit(exit));
  NativeStatus status = std::move(*result);
  // The checker does not blame the compiler for the difference.
  if (status.result == NativeStatus::Confirmed &&
      verdict.verdictKind == VerdictKind::Unsupported)
    return makeUnavailableStatus(verdict.message);
  // The finding is not observable natively, such as a leak or a fault that a
  // later pass hides.
  if (status.result == NativeStatus::Agrees && isWrongCode)
    status.result = NativeStatus::NotReproduced;
  return status;
}

} // namespace

NativeOracle::NativeOracle(CheckContext &checkContext)
    : checkContext(checkContext), lowering(checkContext.context) {
  OwningOpRef<ModuleOp> emptyModule =
      ModuleOp::create(UnknownLoc::get(&checkContext.context));
  cantFail(lowering.toLLVM(emptyModule));
  // Each check reports this error again.
  consumeError(Executable().compile(*emptyModule, {}));
}

NativeStatus NativeOracle::checkNatively(const TestCase &testCase,
                                         const Verdict &verdict) {
  return runNativelyInSandbox(checkContext, lowering, testCase, verdict);
}

} // namespace bufsmith
