// Generates arguments for users' functions. Sizes and integers come from the
// ops' constraints, and then from a short hill-climbing search, which keeps any
// mutation that lets the function run at least as far.

#include "ir/Coverage.h"
#include "ir/SizeConstraints.h"
#include "ir/TestCase.h"
#include "support/Random.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace bufsmith {
namespace {

constexpr int kInputsPerFunction = 3;
constexpr int kMaxAttempts = 300;
/// Among the first attempts, every other one satisfies the size constraints.
constexpr int kMaxSolvedAttempts = 40;
/// Bound the search for further inputs that execute other blocks.
constexpr int kMaxExtraInputs = 8;
constexpr int kMaxExtraAttempts = 60;
/// A run that reaches this work limit is assumed to be defined, and too costly
/// to repeat.
constexpr int64_t kMaxAttemptWork = 1 << 21;
constexpr int64_t kMaxSearchWork = 1 << 26;
constexpr int64_t kMaxLoopWork = 1 << 17;
constexpr int64_t kMaxEndlessAttempts = 32;
constexpr int64_t kMaxExtraWork = 1 << 21;

class InputSearch {
public:
  InputSearch(Program &program, func::FuncOp function, uint64_t seed)
      : program(program), function(function), random(seed),
        solverRandom(seed, 1),
        sizeConstraints(collectSizeConstraints(function, program.symbolTables)),
        blocks(program, function) {
    for (Type type : function.getArgumentTypes())
      types.push_back(&program.semantics.types.get(type));
    collectCandidateNumbers();
  }

  void addInputs(std::vector<Invocation> &invocations) {
    for (int i = 0; i < kInputsPerFunction; ++i) {
      auto [invocation, runResult] = searchInput(i);
      bool defined = isDefined(runResult);
      if (defined || i == 0)
        invocations.push_back(std::move(invocation));
      if (!defined || runResult.fault)
        return;
      blocks.addLastRun();
    }
    addInputsForOtherBlocks(invocations);
  }

private:
  void addInputsForOtherBlocks(std::vector<Invocation> &invocations) {
    variesSigns = true;
    for (int i = 0, addedCount = 0;
         i < kMaxExtraAttempts && addedCount < kMaxExtraInputs &&
         work < kMaxExtraWork && !blocks.isComplete();
         ++i) {
      usesSmallElements = random.chance(30);
      Invocation candidate = mutateInvocation(
          random.chance(30) ? generateInvocation(random.pick(candidateNumbers))
                            : invocations.back());
      if (random.chance(50))
        applySizeConstraints(candidate);
      RunResult runResult = runAttempt(candidate);
      if (!runResult.fault && isDefined(runResult) && blocks.addLastRun()) {
        invocations.push_back(std::move(candidate));
        ++addedCount;
      }
    }
  }

  /// Changes the sizes and integers of `invocation` that violate a constraint.
  void applySizeConstraints(Invocation &invocation) {
    Dims values;
    for (auto [index, dimension] : sizeConstraints.variables) {
      const Data &data = invocation.arguments[index];
      if (!data.format.type)
        return;
      values.push_back(dimension ? data.shape[*dimension]
                                 : data.format.toSigned(data.cells[0].bits));
    }
    Dims solution = values;
    solveSizeConstraints(sizeConstraints, solution, solverRandom);
    llvm::SmallSetVector<unsigned, 4> resizedArguments;
    for (auto [variable, oldValue, value] :
         llvm::zip(sizeConstraints.variables, values, solution)) {
      Data &data = invocation.arguments[variable.argument];
      if (!variable.dimension) {
        data.cells[0].bits = data.format.truncate(value);
      } else if (value != oldValue) {
        data.shape[*variable.dimension] = value;
        resizedArguments.insert(variable.argument);
      }
    }
    for (unsigned index : resizedArguments) {
      Data &data = invocation.arguments[index];
      data =
          makeElements(*types[index], getSizes(data, *types[index]), nullptr);
    }
  }

  /// The sizes and constants in the program are the most likely to be valid
  /// arguments.
  void collectCandidateNumbers() {
    auto addNumber = [&](int64_t number) {
      if (number > 0 && number <= 4096 &&
          !llvm::is_contained(candidateNumbers, number))
        candidateNumbers.push_back(number);
    };
    function.walk([&](Operation *op) {
      APInt value;
      if (matchPattern(op, m_ConstantInt(&value)))
        addNumber(static_cast<int64_t>(value.getLimitedValue(INT32_MAX)));
      for (Type type :
           llvm::concat<Type>(op->getOperandTypes(), op->getResultTypes()))
        llvm::for_each(program.semantics.types.get(type).shape, addNumber);
    });
    int64_t largest =
        candidateNumbers.empty() ? 4 : *llvm::max_element(candidateNumbers);
    llvm::for_each(Dims{2, 3, 4, 8, 16, largest + 1, 2 * largest}, addNumber);
  }

  Data makeArgument(size_t index, function_ref<int64_t()> generateSize,
                    function_ref<int64_t()> generateInteger) {
    const TypeInfo &type = *types[index];
    Dims sizes;
    if (type.isShaped())
      sizes = type.ranked ? type.shape
                          : Dims(inferRank(function.getArgument(index))
                                     .value_or(random.range(1, 2)),
                                 -1);
    for (int64_t &entry : sizes)
      entry = entry < 0 ? generateSize() : entry;
    return makeElements(type, sizes, generateInteger);
  }

  /// `generateInteger` is called only for a `type` that is not shaped.
  Data makeElements(const TypeInfo &type, ArrayRef<int64_t> sizes,
                    function_ref<int64_t()> generateInteger) {
    if (type.kind == TypeInfo::Unsupported ||
        getCheckedCount(sizes).value_or(INT64_MAX) >
            Limits().cells / type.lanes)
      return {};
    bool isIndex = type.format.type.isIndex();
    bool usesBoundaryValues = variesSigns && !isIndex && random.chance(60);
    return makeData(type, sizes, [&]() -> int64_t {
      if (type.format.width == 1)
        return random.range(0, 1);
      if (usesBoundaryValues)
        return (random.chance(70) ? random.pick(candidateNumbers) : 0) *
                   random.pick({1, 1, -1}) +
               random.pick({0, 0, 1, -1});
      if (type.format.floating || (!usesSmallElements && !isIndex))
        return (++elementCounter % 101) + 1;
      return type.isShaped() ? random.range(0, 1) : generateInteger();
    });
  }

  /// Returns an invocation whose dynamic sizes are all `size`. Equal sizes and
  /// small indices are valid for most functions.
  Invocation generateInvocation(int64_t size) {
    Invocation invocation{function.getName().str()};
    auto pickInteger = [&] {
      return random.pick<int64_t>({0, 1, 1, 2, size / 2, size});
    };
    // Equal indices are valid more often, and different ones expose more bugs.
    std::optional<int64_t> commonInteger;
    if (random.chance(30))
      commonInteger = pickInteger();
    for (size_t index = 0; index < types.size(); ++index)
      invocation.arguments.push_back(makeArgument(
          index, [&] { return size; },
          [&] { return commonInteger.value_or(pickInteger()); }));
    return invocation;
  }

  Invocation mutateInvocation(Invocation invocation) {
    size_t index = random.below(types.size());
    Data &argument = invocation.arguments[index];
    Dims knownNumbers = candidateNumbers;
    for (const Data &other : invocation.arguments)
      llvm::append_range(knownNumbers, other.shape);
    auto pickNumber = [&] { return random.pick(knownNumbers); };
    argument = makeArgument(index, pickNumber, [&] {
      return random.chance(50) ? random.range(0, 2) : pickNumber();
    });
    return invocation;
  }

  /// Whether the run stopped in a loop without a trip count, which another
  /// input may let end.
  static bool mayBeEndless(const RunResult &runResult) {
    const std::optional<Fault> &fault = runResult.fault;
    return fault && fault->kind == Fault::Limit &&
           (isa<scf::WhileOp>(fault->op) || fault->op->getNumSuccessors() > 0);
  }

  static bool isDefined(const RunResult &runResult) {
    return !runResult.wentOutOfBounds && !mayBeEndless(runResult) &&
           (!runResult.fault || runResult.fault->isInconclusive());
  }

  RunResult runAttempt(const Invocation &invocation) {
    blocks.startRun();
    RunResult runResult =
        runProgram(program, invocation,
                   {.limits = {.work = kMaxAttemptWork,
                               .uncountedLoopWork = kMaxLoopWork}});
    work += mayBeEndless(runResult) ? kMaxSearchWork / kMaxEndlessAttempts
                                    : runResult.work;
    return runResult;
  }

  std::pair<Invocation, RunResult> searchInput(int inputIndex) {
    usesSmallElements = false;
    Invocation best = generateInvocation(4 + inputIndex);
    // The last input may leave a slice or a loop empty.
    if (inputIndex < kInputsPerFunction - 1)
      applySizeConstraints(best);
    RunResult runResult = runAttempt(best);
    for (int i = 0;
         i < kMaxAttempts && work < kMaxSearchWork && !isDefined(runResult);
         ++i) {
      usesSmallElements = random.chance(30);
      Invocation candidate =
          random.chance(30) ? generateInvocation(random.pick(candidateNumbers))
                            : mutateInvocation(best);
      if (i < kMaxSolvedAttempts && i % 2 == 0)
        applySizeConstraints(candidate);
      RunResult candidateResult = runAttempt(candidate);
      if (isDefined(candidateResult) ||
          candidateResult.progress >= runResult.progress) {
        best = std::move(candidate);
        runResult = std::move(candidateResult);
      }
    }
    return {std::move(best), std::move(runResult)};
  }

  Program &program;
  func::FuncOp function;
  Random random;
  Random solverRandom;
  SizeConstraints sizeConstraints;
  BlockExecutionTracker blocks;
  SmallVector<const TypeInfo *> types;
  Dims candidateNumbers;
  /// Keeps integer arguments small, because they may be used as indices.
  bool usesSmallElements = false;
  /// Lets elements be zero, negative, or near a constant of the program.
  bool variesSigns = false;
  int64_t elementCounter = 0;
  int64_t work = 0;
};

} // namespace

void generateInputs(TestCase &testCase, Semantics &semantics, uint64_t seed,
                    StringRef entryPoint) {
  Program program(semantics, *testCase.module);
  llvm::StringMap<std::vector<Invocation>> recordedInvocations;
  for (Invocation &invocation : std::exchange(testCase.invocations, {}))
    recordedInvocations[invocation.function].push_back(std::move(invocation));
  for (auto function : testCase.module->getOps<func::FuncOp>()) {
    if (!entryPoint.empty() && function.getName() != entryPoint)
      continue;
    size_t previousCount = testCase.invocations.size();
    llvm::move(recordedInvocations[function.getName()],
               std::back_inserter(testCase.invocations));
    if (testCase.invocations.size() > previousCount || !function.isPublic() ||
        function.isExternal())
      continue;
    if (function.getNumArguments() == 0) {
      testCase.invocations.push_back({function.getName().str()});
      continue;
    }
    testCase.hasGeneratedInputs = true;
    InputSearch(program, function, seed).addInputs(testCase.invocations);
  }
}

} // namespace bufsmith
