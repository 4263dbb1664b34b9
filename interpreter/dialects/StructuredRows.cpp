// Executes a structured op a row at a time. A row is a range of one parallel
// loop, so each output element is still accumulated in lexicographic order.

#include "interpreter/dialects/Elementwise.h"
#include "interpreter/dialects/Structured.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/SaveAndRestore.h"

#include <map>

using namespace mlir;

namespace bufsmith {
namespace {

/// The columns of a body of this many lanes stay in the first-level cache.
constexpr int64_t kMaxRowLength = 256;
constexpr int64_t kMinRowLength = 4;
/// An observer sees reads in lexicographic order up to this iteration count.
constexpr int64_t kMaxOrderedPoints = 1 << 20;

/// Returns the lowest and the highest position of `view`, which is not empty.
std::array<int64_t, 2> getPositionRange(const View &view) {
  std::array range{view.offset, view.offset};
  for (auto [size, stride] : llvm::zip(view.sizes, view.strides))
    range[stride > 0] += (size - 1) * stride;
  return range;
}

bool mayOverlap(const View &lhs, const View &rhs) {
  if (lhs.storage != rhs.storage)
    return false;
  auto [lhsLow, lhsHigh] = getPositionRange(lhs);
  auto [rhsLow, rhsHigh] = getPositionRange(rhs);
  return lhs.element != rhs.element || (lhsLow <= rhsHigh && rhsLow <= lhsHigh);
}

bool mayOverlapItself(const View &view) {
  SmallVector<std::pair<int64_t, int64_t>> stridesAndSizes;
  for (auto [size, stride] : llvm::zip(view.sizes, view.strides))
    if (size > 1)
      stridesAndSizes.emplace_back(std::abs(stride), size);
  llvm::sort(stridesAndSizes);
  int64_t span = 1;
  for (auto [stride, size] : stridesAndSizes) {
    if (stride < span)
      return true;
    span += (size - 1) * stride;
  }
  return false;
}

/// Returns true if `instruction` computes scalars, and reads none of `outputs`.
bool isScalarComputation(const Frame &frame, const Instruction &instruction,
                         ArrayRef<ViewRef> outputs) {
  Operation *op = instruction.op;
  if (op->getNumRegions() > 0 ||
      !(isMemoryEffectFree(op) || isa<memref::LoadOp>(op)))
    return false;
  for (const TypeInfo *type :
       ArrayRef(frame.function.slotTypes)
           .slice(instruction.firstResult, op->getNumResults()))
    if (type->kind != TypeInfo::Scalar)
      return false;
  return llvm::none_of(instruction.operands, [&](const Operand &operand) {
    const ViewRef &view = frame.slots[operand.slot].view;
    return view && llvm::any_of(outputs, [&](const ViewRef &output) {
             return output->storage == view->storage;
           });
  });
}

/// Returns a loop that indexes every output, preferring long and inner loops.
std::optional<unsigned> selectRowLoop(const StructuredExecution &execution) {
  constexpr int64_t kSufficientLength = 32;
  std::optional<unsigned> best;
  int64_t bestLength = kMinRowLength;
  for (auto [loop, bound] : llvm::enumerate(execution.bounds)) {
    AffineExpr dim = getAffineDimExpr(loop, execution.step.op()->getContext());
    if (bound >= bestLength &&
        llvm::all_of(ArrayRef(execution.opInfo.accesses)
                         .drop_front(execution.opInfo.numInputs),
                     [&](const OperandAccess &access) {
                       return llvm::is_contained(access.map.getResults(), dim);
                     })) {
      best = loop;
      bestLength = std::min(bound, kSufficientLength);
    }
  }
  return best;
}

class RowExecutor {
public:
  RowExecutor(StructuredExecution &execution, unsigned rowLoop)
      : execution(execution), step(execution.step), memory(step.memory),
        rowLoop(rowLoop), point(execution.bounds.size(), 0) {
    for (auto [index, access] : llvm::enumerate(execution.opInfo.accesses)) {
      bool isAccessed = execution.isAccessed(index);
      isDirect.push_back(isAccessed && permitsDirectAccess(index));
      arguments.push_back(isAccessed && access.slot ? &addValues(*access.slot)
                                                    : nullptr);
    }
    for (Instruction &instruction : execution.getBody().instructions) {
      BodyOp &op = body.emplace_back(&instruction);
      for (const Operand &operand : instruction.operands)
        op.operands.push_back(&getColumn(operand.slot));
      for (unsigned i = 0; i < instruction.op->getNumResults(); ++i)
        op.results.push_back(&addValues(instruction.firstResult + i));
      op.computesRows =
          op.results.size() == 1 && op.operands.size() <= Row().operands.size();
      instruction.executed = true;
    }
  }

  void run() {
    llvm::SaveAndRestore<const Dims *> pointGuard(step.machine.linalgPoint,
                                                  &point);
    Dims outerBounds = execution.bounds;
    int64_t bound = std::exchange(outerBounds[rowLoop], 1);
    for (firstIndex = 0; firstIndex < bound; firstIndex += kMaxRowLength) {
      length = std::min(kMaxRowLength, bound - firstIndex);
      do {
        executeRow();
        point[rowLoop] = 0;
        if (step.failed())
          return;
      } while (advance(point, outerBounds));
    }
  }

private:
  /// The values of one slot in the current row.
  struct SlotValues {
    Column column;
    /// Empty for a value that is the same in all iterations.
    std::vector<Cell> cells;
  };

  struct BodyOp {
    Instruction *instruction;
    SmallVector<const Column *, 3> operands;
    SmallVector<SlotValues *, 1> results;
    /// Cleared once the op's semantics turn out to ignore `Step::row`.
    bool computesRows = false;
  };

  SlotValues &addValues(uint32_t slot) {
    SlotValues &values = valuesBySlot[slot];
    values.cells.resize(std::min(kMaxRowLength, execution.bounds[rowLoop]));
    values.column = {values.cells.data(), 1};
    return values;
  }

  const Column &getColumn(uint32_t slot) {
    return valuesBySlot.try_emplace(slot, Column{&step.frame.slots[slot].cell})
        .first->second.column;
  }

  /// Returns true if `Memory` has nothing to record for the accesses to
  /// `operand`, and no store can overwrite a value before it is yielded.
  bool permitsDirectAccess(unsigned operand) const {
    const View &view = *execution.views[operand];
    bool isInParallelLoop = memory.nextParallelLoop() > 0;
    if (memory.observer || (isInParallelLoop && view.isMemory()) ||
        execution.views.size() > execution.opInfo.numInputs + 1)
      return false;
    uint32_t backingStores = 0;
    forEachPosition(view, [&](int64_t position) {
      backingStores |= view.storage->cells[position].backingStore;
    });
    return backingStores == 0;
  }

  void executeRow() {
    point[rowLoop] = firstIndex;
    for (auto [index, values] : llvm::enumerate(arguments))
      if (values)
        loadRow(index, *values);
    for (BodyOp &op : MutableArrayRef(body).drop_back())
      if (!step.failed() && !(op.computesRows && computeRow(op)))
        computeLanes(op);
    step.resume();
    point[rowLoop] = firstIndex;
    for (auto [index, column] : llvm::enumerate(body.back().operands))
      storeRow(execution.opInfo.numInputs + index, *column);
  }

  void loadRow(unsigned operand, SlotValues &values) {
    const View &view = *execution.views[operand];
    int64_t first = execution.getLinearPosition(operand, point);
    int64_t stride = execution.addressings[operand][rowLoop];
    if (isDirect[operand])
      values.column = {&view.storage->cells[first], stride};
    else
      for (int64_t lane = 0; lane < length; ++lane)
        values.cells[lane] = memory.loadAt(view, first + (lane * stride)).cell;
  }

  void storeRow(unsigned operand, Column column) {
    const View &view = *execution.views[operand];
    int64_t first = execution.getLinearPosition(operand, point);
    int64_t stride = execution.addressings[operand][rowLoop];
    if (!isDirect[operand]) {
      for (int64_t lane = 0; lane < length; ++lane)
        memory.storeAt(view, first + (lane * stride), column[lane]);
      return;
    }
    Cell *cells = &view.storage->cells[first];
    uint32_t writer = memory.writer;
    for (int64_t lane = 0, end = length; lane < end; ++lane)
      cells[lane * stride] = {.bits = column[lane].bits,
                              .writer = writer,
                              .state = column[lane].state};
  }

  void bindLane(const BodyOp &op, int64_t lane) {
    point[rowLoop] = firstIndex + lane;
    for (auto [operand, column] :
         llvm::zip(op.instruction->operands, op.operands))
      step.frame.slots[operand.slot].cell = (*column)[lane];
  }

  /// Returns true if the semantics of `op` have computed the whole row.
  bool computeRow(BodyOp &op) {
    static const Cell zero = Cell::of(0);
    Row row{.results =
                MutableArrayRef(op.results.front()->cells).take_front(length)};
    for (auto [index, column] : llvm::enumerate(row.operands))
      column = index < op.operands.size() ? *op.operands[index] : Column{&zero};
    // Semantics that ignore the row read the operands' slots.
    bindLane(op, 0);
    Step rowStep(step.machine, step.frame, *op.instruction);
    rowStep.row = &row;
    rowStep.resume();
    op.instruction->meaning(rowStep);
    op.computesRows = row.isComputed;
    return row.isComputed;
  }

  void computeLanes(const BodyOp &op) {
    for (int64_t lane = 0; lane < length && !step.failed(); ++lane) {
      bindLane(op, lane);
      step.machine.run(step.frame, *op.instruction);
      for (auto [index, values] : llvm::enumerate(op.results))
        values->cells[lane] =
            step.frame.slots[op.instruction->firstResult + index].cell;
    }
  }

  StructuredExecution &execution;
  Step &step;
  Memory &memory;
  const unsigned rowLoop;
  Dims point;
  /// The range of `rowLoop` in the current row.
  int64_t firstIndex = 0;
  int64_t length = 0;
  std::map<uint32_t, SlotValues> valuesBySlot;
  /// For each operand: the values of its block argument, if they are loaded.
  SmallVector<SlotValues *, 4> arguments;
  /// For each operand: the result of `permitsDirectAccess`.
  SmallVector<bool, 4> isDirect;
  SmallVector<BodyOp, 4> body;
};

} // namespace

bool hasIndependentElements(const StructuredExecution &execution,
                            bool allowsInPlace) {
  const auto &[step, opInfo, views, bounds, addressings] = execution;
  for (const auto &[index, access, view] :
       llvm::enumerate(opInfo.accesses, views)) {
    if (!view && step.operandType(index).kind != TypeInfo::Scalar)
      return false;
    if (!execution.isAccessed(index))
      continue;
    if (!access.isLinear || view->element->kind != TypeInfo::Scalar ||
        (index >= opInfo.numInputs && mayOverlapItself(*view)))
      return false;
    // An access to such a buffer also affects other values.
    if (view->isMemory() && view->storage->cells[view->offset].backingStore)
      return false;
    for (size_t output = opInfo.numInputs; output < views.size(); ++output)
      if (output != index && mayOverlap(*view, *views[output]) &&
          !(allowsInPlace && addressings[index] == addressings[output]))
        return false;
  }
  return llvm::all_of(execution.getBody().instructions,
                      [&](const Instruction &instruction) {
                        return isScalarComputation(
                            step.frame, instruction,
                            ArrayRef(views).drop_front(opInfo.numInputs));
                      });
}

bool executeRows(StructuredExecution &execution) {
  Machine &machine = execution.step.machine;
  if (machine.onValue || activeFloatRanges ||
      (machine.memory.observer &&
       getCheckedCount(execution.bounds) <= kMaxOrderedPoints))
    return false;
  std::optional<unsigned> rowLoop = selectRowLoop(execution);
  if (!rowLoop || !hasIndependentElements(execution, /*allowsInPlace=*/true))
    return false;
  RowExecutor(execution, *rowLoop).run();
  return true;
}

} // namespace bufsmith
