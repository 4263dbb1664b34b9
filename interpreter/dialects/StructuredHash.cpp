// Replaces the execution of a structured op whose iterations far outnumber its
// elements. It reads and writes the same buffers, and each output element
// depends on the op and on every element that the op reads.

#include "interpreter/DataDependence.h"
#include "interpreter/HashLog.h"
#include "interpreter/dialects/Elementwise.h"
#include "interpreter/dialects/Structured.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

#include <cmath>

using namespace mlir;

namespace bufsmith {
namespace {

/// With fewer iterations for each element, execution is about as fast.
constexpr int64_t kMinPointsPerElement = 4;
/// Bound the exact outputs that are kept: cheaper ops are executed again, and
/// so are those that do not fit.
constexpr int64_t kMinPointsForReuse = 1 << 20;
constexpr size_t kMaxKeptCells = 1 << 24;

/// A bijection in each argument, so one changed `value` changes the result.
uint64_t mixHash(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9E37'79B9'7F4A'7C15;
  return hash ^ (hash >> 29);
}

/// The states of the elements of one operand.
struct StateRange {
  State best = State::Raced;
  State worst = State::Specified;
};

class HashedExecutor {
public:
  explicit HashedExecutor(StructuredExecution &execution)
      : execution(execution), step(execution.step), memory(step.memory),
        opInfo(execution.opInfo), views(execution.views),
        outputs(views.drop_front(opInfo.numInputs)) {}

  bool run(int64_t pointCount) {
    int64_t elementCount = 0;
    for (auto [index, view] : llvm::enumerate(views))
      elementCount += execution.isAccessed(index) ? view->count() : 0;
    bool isExact = step.machine.hashLog->exactOutputs.has_value();
    if (pointCount < kMinPointsPerElement * elementCount ||
        (isExact && !mayReuseOutputs(pointCount)) || !writesAllElements() ||
        !hasIndependentElements(execution, /*allowsInPlace=*/false) ||
        !hashBody() || !memory.spend(elementCount) || !hashOperands() ||
        !(isExact || recordDigest())) {
      step.resume();
      return false;
    }
    if (isExact) {
      if (memory.spend(pointCount))
        writeExactOutputs();
      return true;
    }
    SmallVector<Cell> samples = computeFirstElements();
    for (auto [index, sample] : llvm::enumerate(samples))
      writeOutput(index, sample);
    return true;
  }

  void recordOperands() {
    step.machine.hashLog->hasReadOperands = true;
    std::ignore = hashBody();
    step.resume();
    for (const auto &[access, view] : llvm::zip(opInfo.accesses, views))
      if (access.slot && view)
        hashElements(*view);
      else if (access.slot)
        hashScalar(step.frame.slots[*access.slot]);
    step.machine.hashLog->digests.try_emplace(digest, false);
  }

private:
  /// In a parallel loop, reading elements that the op skips could be a race.
  bool mayReuseOutputs(int64_t pointCount) const {
    return pointCount >= kMinPointsForReuse && !activeFloatRanges &&
           memory.nextParallelLoop() == 0;
  }

  bool writesAllElements() const {
    ArrayRef<OperandAccess> accesses =
        ArrayRef(opInfo.accesses).drop_front(opInfo.numInputs);
    return !accesses.empty() &&
           llvm::all_of(accesses, [&](const OperandAccess &access) {
             return access.map.isProjectedPermutation() &&
                    access.map == accesses.front().map;
           });
  }

  /// Adds the iteration space and the body to `digest`. A constant has the same
  /// hash inside and outside the body, since passes move it. Returns false if
  /// the body uses a value from outside that is not a specified scalar.
  bool hashBody() {
    if (!opInfo.fingerprint)
      opInfo.fingerprint = computeFingerprint();
    digest = *opInfo.fingerprint;
    for (int64_t bound : execution.bounds)
      digest = mixHash(digest, bound);
    const DecodedBlock &body = execution.getBody();
    for (Instruction &instruction : body.instructions) {
      if (instruction.op->hasTrait<OpTrait::ConstantLike>())
        step.machine.run(step.frame, instruction);
      for (auto [value, operand] :
           llvm::zip(instruction.op->getOperands(), instruction.operands))
        if (isInvariant(value) && !hashScalar(step.frame.slots[operand.slot]))
          return false;
    }
    return true;
  }

  bool isInvariant(Value value) const {
    Operation *definition = value.getDefiningOp();
    return value.getParentBlock() != execution.getBody().block ||
           (definition && definition->hasTrait<OpTrait::ConstantLike>());
  }

  /// Hashes the indexing maps and the ops of the body, without the values that
  /// are invariant in it.
  uint64_t computeFingerprint() const {
    std::string text;
    llvm::raw_string_ostream os(text);
    for (const OperandAccess &access : opInfo.accesses)
      os << access.map;
    Block *body = execution.getBody().block;
    DenseMap<Value, unsigned> numbers;
    for (Value argument : body->getArguments())
      numbers.try_emplace(argument, numbers.size() + 1);
    for (Operation &op : *body) {
      if (op.hasTrait<OpTrait::ConstantLike>())
        continue;
      os << op.getName() << op.getAttrDictionary();
      for (Value operand : op.getOperands())
        os << numbers.lookup(operand) << operand.getType();
      for (Value result : op.getResults())
        numbers.try_emplace(result, numbers.size() + 1);
    }
    return llvm::xxh3_64bits(text);
  }

  bool hashScalar(const Datum &value) {
    digest = mixHash(digest, value.cell.bits);
    return !value.view && value.cell.isSpecified();
  }

  StateRange hashElements(const View &view) {
    StateRange states;
    uint64_t hash = digest;
    for (int64_t size : view.sizes)
      hash = mixHash(hash, size);
    forEachPosition(view, [&](int64_t position) {
      Cell cell = memory.loadAt(view, position).cell;
      hash = mixHash(hash, cell.isSpecified()
                               ? cell.bits
                               : UINT64_MAX - std::to_underlying(cell.state));
      states = {std::min<State>(states.best, cell.state),
                std::max<State>(states.worst, cell.state)};
    });
    digest = hash;
    return states;
  }

  /// Adds the operands that the body reads to `digest`. Returns false if the
  /// states of the output elements cannot be derived from theirs.
  bool hashOperands() {
    step.machine.hashLog->hasReadOperands = true;
    step.resume();
    for (const auto &[index, access, view] :
         llvm::enumerate(opInfo.accesses, views)) {
      if (!access.slot)
        continue;
      if (!view) {
        if (!hashScalar(step.frame.slots[*access.slot]))
          return false;
        continue;
      }
      StateRange states = hashElements(*view);
      if (states.worst == State::Specified)
        continue;
      bool isInput = index < opInfo.numInputs;
      if (outputs.size() > 1 || (isInput && states.best != states.worst) ||
          !reachesYieldUnconditionally(
              execution.getBody().block->getArgument(index), 0))
        return false;
      if (isInput)
        inputState = std::max(inputState, states.worst);
    }
    return true;
  }

  /// Records `digest` in the log. Returns true if the op is to be hashed.
  bool recordDigest() {
    HashLog &log = *step.machine.hashLog;
    if (!log.reference) {
      if (!opInfo.steersControlFlow)
        opInfo.steersControlFlow =
            maySteerControlFlow(step.machine.program, step.op());
      // Control flow must be that of an exact run.
      return log.digests[digest] = !*opInfo.steersControlFlow;
    }
    auto entry = log.reference->digests.find(digest);
    if (entry != log.reference->digests.end())
      return log.digests[digest] = entry->second;
    log.hasDiverged = true;
    step.fail(Fault::Limit,
              "the source does not run this op on these operands");
    return false;
  }

  /// Executes the op, unless an earlier execution had the same digest.
  void writeExactOutputs() {
    auto &keptOutputs = *step.machine.hashLog->exactOutputs;
    if (auto kept = keptOutputs.find(digest); kept != keptOutputs.end()) {
      const Cell *nextCell = kept->second.data();
      for (const ViewRef &output : outputs)
        forEachPosition(*output, [&](int64_t position) {
          memory.storeAt(*output, position, *nextCell++);
        });
      return;
    }
    if (!executeRows(execution))
      executePoints(execution);
    size_t keptCount = 0;
    for (const std::vector<Cell> &cells : llvm::make_second_range(keptOutputs))
      keptCount += cells.size();
    if (step.failed() || keptCount > kMaxKeptCells)
      return;
    std::vector<Cell> &cells = keptOutputs[digest];
    for (const ViewRef &output : outputs)
      forEachPosition(*output, [&](int64_t position) {
        cells.push_back(output->storage->cells[position]);
      });
  }

  /// Executes the iterations for the first element of the outputs, and returns
  /// those elements. That also reports an op that is not modelled.
  SmallVector<Cell> computeFirstElements() {
    llvm::SaveAndRestore boundsGuard(execution.bounds);
    for (AffineExpr result : opInfo.accesses.back().map.getResults())
      execution.bounds[cast<AffineDimExpr>(result).getPosition()] = 1;
    executePoints(execution);
    return llvm::map_to_vector(outputs, [](const ViewRef &output) {
      return output->storage->cells[output->offset];
    });
  }

  /// Writes values of the magnitude of `sample`, so that later ops such as a
  /// comparison or a sum treat them as they would treat exact values.
  void writeOutput(size_t index, const Cell &sample) {
    const View &view = *outputs[index];
    const ScalarFormat &format = view.element->format;
    double scale = format.floating && sample.isSpecified()
                       ? format.toDouble(sample.bits)
                       : 1;
    if (!std::isnormal(scale))
      scale = 1;
    int64_t integer = sample.isSpecified() ? format.toSigned(sample.bits) : 0;
    auto integerMask = llvm::maskTrailingOnes<uint64_t>(std::max(
        4, llvm::bit_width<uint64_t>(integer < 0 ? ~integer : integer)));
    bool readsOutput =
        opInfo.accesses[opInfo.numInputs + index].slot.has_value();
    uint64_t seed = mixHash(digest, index);
    uint64_t elementIndex = 0;
    forEachPosition(view, [&](int64_t position) {
      uint64_t hash = mixHash(mixHash(seed, ++elementIndex), seed);
      double fraction = static_cast<double>(hash >> 32) * 0x1p-32;
      State state =
          readsOutput ? view.storage->cells[position].state : State::Specified;
      memory.storeAt(
          view, position,
          Cell{.bits = format.floating
                           ? format.fromDouble(scale * (0.5 + fraction))
                           : format.truncate(integer ^ (hash & integerMask)),
               .state = std::max(state, inputState)});
    });
  }

  StructuredExecution &execution;
  Step &step;
  Memory &memory;
  StructuredOpInfo &opInfo;
  ArrayRef<ViewRef> views;
  ArrayRef<ViewRef> outputs;
  uint64_t digest = 0;
  /// The worst state of an input, which every output element inherits.
  State inputState = State::Specified;
};

} // namespace

bool executeHashed(StructuredExecution &execution, int64_t pointCount) {
  return HashedExecutor(execution).run(pointCount);
}

void recordMaskableOperands(StructuredExecution &execution) {
  const HashLog &log = *execution.step.machine.hashLog;
  if (log.hasHashedOp() &&
      llvm::any_of(*execution.getBody().block,
                   [](Operation &op) { return mayMaskValues(&op); }))
    HashedExecutor(execution).recordOperands();
}

} // namespace bufsmith
