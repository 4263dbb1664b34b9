#include "interpreter/Machine.h"

#include "interpreter/Data.h"

#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/DJB.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace bufsmith {

bool Machine::countIteration() {
  if (++iterations > memory.limits.iterations)
    memory.fail(Fault::TooManyIterations,
                "takes more than the limit of " +
                    Twine(memory.limits.iterations) +
                    " loop trips, branches and calls");
  return !memory.failed();
}

void Machine::checkTripCount(int64_t tripCount) {
  if (level != Level::Source || tripCount <= memory.limits.iterations)
    return;
  iterations = memory.limits.iterations;
  countIteration();
}

void Machine::countTrip(UncountedLoop &loop) {
  const Limits &limits = memory.limits;
  int64_t work = memory.work + ops;
  // A loop in a compiler's output may be a lowered counted loop, so its cost is
  // compared with the source run instead.
  if (++loop.trips <= limits.unmeteredIterations || level != Level::Source)
    loop.workBefore = work;
  else if (work - loop.workBefore > limits.uncountedLoopWork)
    memory.fail(Fault::Limit, "the loop may be endless: it passes the limit "
                              "of " +
                                  Twine(limits.uncountedLoopWork) +
                                  " ops and elements");
}

/// Gives the elements of each tensor argument with `bufferization.access` a
/// backing store that enforces the attribute. Returns the ids of those backing
/// stores.
static SmallVector<uint32_t> restrictAccesses(Memory &memory, Operation *callee,
                                              Datums &arguments) {
  SmallVector<uint32_t> backingStoreIds;
  auto function = dyn_cast<FunctionOpInterface>(callee);
  if (!function || !function.getArgAttrsAttr())
    return backingStoreIds;
  for (auto [index, argument] : llvm::enumerate(arguments)) {
    auto access =
        function.getArgAttrOfType<StringAttr>(index, "bufferization.access");
    if (!access || access == "read-write" ||
        !isa<TensorType>(function.getArgumentTypes()[index]))
      continue;
    // An update of an argument that is not writable goes to a copy.
    auto writable =
        function.getArgAttrOfType<BoolAttr>(index, "bufferization.writable");
    Memory::BackingStore restriction{.isArgument = true,
                                     .forbidsReads = access != "read",
                                     .forbidsWrites =
                                         access != "write" &&
                                         (!writable || writable.getValue())};
    argument = memory.snapshot(*argument.view);
    llvm::SmallDenseMap<uint32_t, uint32_t> idByParent;
    for (Cell &cell : argument.view->storage->cells) {
      auto [entry, isNew] = idByParent.try_emplace(cell.backingStore);
      restriction.parent = cell.backingStore;
      if (isNew)
        entry->second =
            backingStoreIds.emplace_back(memory.addBackingStore(restriction));
      cell.backingStore = entry->second;
      if (restriction.forbidsReads)
        cell.writer = 0;
    }
  }
  return backingStoreIds;
}

/// Frees the allocas made since `stackMark` if `op` is an automatic allocation
/// scope.
static void leaveAllocationScope(Memory &memory, Operation *op,
                                 size_t stackMark) {
  if (memory.stackMark() > stackMark &&
      op->hasTrait<OpTrait::AutomaticAllocationScope>())
    memory.releaseStack(stackMark);
}

Datums Machine::call(Operation *function, Datums arguments) {
  const Function &callee = program.getFunction(function);
  if (callee.body.empty())
    memory.fail(Fault::Unsupported, "the callee has no body");
  if (!countIteration())
    return {};
  Frame frame{callee, std::vector<Datum>(callee.slotTypes.size())};
  size_t stackMark = memory.stackMark();
  llvm::SaveAndRestore stackBytesGuard(memory.stackBytes);
  SmallVector<uint32_t> argumentBackingStores;
  if (level == Level::Source)
    argumentBackingStores = restrictAccesses(memory, function, arguments);
  setArguments(frame, callee.body.front(), arguments);
  Instruction *terminator = runRegion(frame, callee.body);
  if (!terminator)
    return {};
  memory.releaseStack(stackMark);
  for (uint32_t id : argumentBackingStores)
    memory.getBackingStore(id).forbidsWrites = false;
  return Step(*this, frame, *terminator).takeAll();
}

void Machine::setArguments(Frame &frame, const DecodedBlock &block,
                           Datums &arguments) {
  for (auto [index, argument] : llvm::enumerate(arguments)) {
    size_t slot = block.firstArgument + index;
    frame.slots[slot] = std::move(argument);
    checkType(frame.slots[slot], *frame.function.slotTypes[slot]);
    if (onValue && !memory.failed())
      onValue(block.block->getArgument(index), frame.slots[slot]);
  }
}

Instruction *Machine::runRegion(Frame &frame, DecodedRegion region) {
  llvm::SaveAndRestore depthGuard(depth, depth + 1);
  if (depth > memory.limits.depth)
    memory.fail(Fault::Limit, "nests more than the limit of " +
                                  Twine(memory.limits.depth) +
                                  " regions and calls");
  const DecodedBlock *block = &region.front();
  UncountedLoop loop;
  while (memory.spend(1)) {
    ops += std::ssize(block->instructions);
    if (ops > memory.limits.ops) {
      memory.fail(Fault::Limit, "runs more than the limit of " +
                                    Twine(memory.limits.ops) + " ops");
      break;
    }
    for (Instruction &instruction : block->instructions) {
      run(frame, instruction);
      if (memory.failed())
        return nullptr;
    }
    Instruction &terminator = block->instructions.back();
    if (terminator.op->getNumSuccessors() == 0)
      return &terminator;

    Step branch(*this, frame, terminator);
    Datums arguments;
    for (Value value : cast<BranchOpInterface>(terminator.op)
                           .getSuccessorOperands(successor)
                           .getForwardedOperands())
      arguments.push_back(branch[value]);
    Block *target = terminator.op->getSuccessor(successor);
    const DecodedBlock *nextBlock = &region[target->computeBlockNumber()];
    if (nextBlock <= std::exchange(block, nextBlock))
      countTrip(loop);
    setArguments(frame, *block, arguments);
    countIteration();
  }
  return nullptr;
}

void Machine::run(Frame &frame, Instruction &instruction) {
  Step step(*this, frame, instruction);
  step.resume();
  instruction.executed = true;
  progress += !memory.wentOutOfBounds;
  size_t stackMark = memory.stackMark();
  instruction.meaning(step);
  leaveAllocationScope(memory, instruction.op, stackMark);
  if (instruction.hasLastTensorUse)
    for (const Operand &operand : instruction.operands)
      if (operand.isLastUse)
        frame.slots[operand.slot].view = nullptr;
  if (onValue && !memory.failed())
    for (OpResult result : instruction.op->getResults())
      onValue(result,
              frame.slots[instruction.firstResult + result.getResultNumber()]);
  if (!instruction.hasShapedResult || memory.failed())
    return;
  for (unsigned i = 0; i < instruction.op->getNumResults(); ++i)
    checkType(frame.slots[instruction.firstResult + i], step.resultType(i));
}

void Machine::checkType(Datum &value, const TypeInfo &type) {
  if (!type.isShaped() || memory.failed())
    return;
  const View &view = *value.view;
  if (conformsToType(view, type)) {
    if (view.defect != Defect::None && !view.defectiveOp)
      value.view->defectiveOp = memory.op;
  } else if (type.ranked && view.rank() != type.shape.size()) {
    memory.fail(Fault::WrongType, "a value's rank contradicts its type");
  } else if (type.kind == TypeInfo::Tensor) {
    Dims sizes = view.sizes;
    for (auto [size, declaredSize] : llvm::zip(sizes, type.shape))
      size = ShapedType::isDynamic(declaredSize) ? size : declaredSize;
    value = memory.makePoison(*type.element, sizes);
  } else if (view.defect == Defect::None) {
    value = llvm::makeIntrusiveRefCnt<View>(view);
    value.view->defect = Defect::WrongType;
    value.view->defectiveOp = memory.op;
  }
}

void Machine::fillWithConstant(const View &view, Attribute constant) {
  if (hasStringElements(constant))
    memory.fail(Fault::Undefined, kStringsForNumbers);
  std::optional<std::vector<Cell>> cells = getConstantCells(constant);
  // An elided resource has a name, but no data.
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(constant);
      resource && !resource.getRawHandle().getBlob())
    cells = makeSeededData(*view.element, view.sizes,
                           llvm::djbHash(resource.getRawHandle().getKey()))
                .cells;
  if (!cells)
    return void(
        memory.fail(Fault::Unsupported, "the constant is not modelled"));
  if (memory.failed())
    return;
  // A splat holds one element.
  for (auto [index, cell] : llvm::enumerate(view.storage->cells))
    cell = (*cells)[index % cells->size()];
}

ViewRef &Machine::getGlobal(Operation *definition) {
  ViewRef &value = globals[definition];
  if (value)
    return value;
  llvm::SaveAndRestore opGuard(memory.op, definition);
  auto buffer = dyn_cast<memref::GlobalOp>(definition);
  auto tensor = dyn_cast<ml_program::GlobalOp>(definition);
  const TypeInfo &type =
      program.semantics.types.get(buffer ? buffer.getType() : tensor.getType());
  Attribute initialValue =
      buffer ? buffer.getInitialValueAttr() : tensor.getValueAttr();
  const TypeInfo &element = type.element ? *type.element : type;
  if (llvm::any_of(type.shape, ShapedType::isDynamic) ||
      type.kind == TypeInfo::Unsupported || !isa<ShapedType>(type.type))
    memory.fail(Fault::Unsupported, "the global's type is not modelled");
  value = buffer ? memory.allocate(type, type.shape, Storage::Global)
                 : memory.makeValue(element, type.shape);
  if (!isa_and_present<UnitAttr>(initialValue) && value->count() > 0) {
    ViewRef contents = memory.makeValue(element, type.shape);
    if (initialValue && !isa<ml_program::ExternAttr>(initialValue))
      fillWithConstant(*contents, initialValue);
    else if (!memory.failed())
      contents->storage->cells =
          makeSeededData(type, type.shape,
                         llvm::djbHash(SymbolTable::getSymbolName(definition)))
              .cells;
    forEachIndex(contents->sizes, [&](const Dims &index) {
      std::copy_n(
          &contents->storage->cells[contents->position(index) * element.lanes],
          element.lanes,
          &value->storage->cells[value->position(index) * element.lanes]);
    });
  }
  value->storage->readOnly = buffer && buffer.getConstant();
  return value;
}

//===----------------------------------------------------------------------===//
// Step
//===----------------------------------------------------------------------===//

unsigned Step::indexOf(Value value) const {
  MutableArrayRef<OpOperand> operands = op()->getOpOperands();
  unsigned index = 0;
  while (operands[index].get() != value)
    ++index;
  return index;
}

Datum Step::take(unsigned index) {
  const Operand &use = instruction.operands[index];
  Datum &slot = frame.slots[use.slot];
  if (use.isLastUse)
    return std::move(slot);
  return slot;
}

Datums Step::takeAll(unsigned first, unsigned count) {
  Datums values;
  for (unsigned i = first; i < numOperands() && values.size() < count; ++i)
    values.push_back(take(i));
  return values;
}

ViewRef Step::destination(Value value) {
  unsigned index = indexOf(value);
  if (operandType(index).kind == TypeInfo::Buffer)
    return operand(index).view;
  return memory.makeUnique(take(index).view);
}

void Step::yieldDestination(ViewRef view, unsigned index) {
  if (index < op()->getNumResults())
    set(std::move(view), index);
}

int64_t Step::known(const Cell &cell, const ScalarFormat &format) {
  if (cell.isSpecified())
    return format.toSigned(cell.bits);
  if (cell.state == State::Raced)
    fail(Fault::Race, "depends on the order of parallel iterations");
  else if (cell.state == State::Poison)
    fail(Fault::Undefined, "branches or indexes on a poison value");
  else
    fail(Fault::Uninitialized, "branches or indexes on an unspecified value");
  return 0;
}

int64_t Step::integer(Value value) {
  unsigned index = indexOf(value);
  return known(operand(index).cell, operandType(index).format);
}

Dims Step::integers(ValueRange values) {
  Dims result;
  for (Value value : values)
    result.push_back(integer(value));
  return result;
}

Dims Step::mixed(ArrayRef<int64_t> statics, ValueRange dynamics) {
  Dims result(statics);
  unsigned dynamicIndex = 0;
  for (int64_t &entry : result)
    if (ShapedType::isDynamic(entry))
      entry = integer(dynamics[dynamicIndex++]);
  return result;
}

SmallVector<bool, 4> Step::droppedDims(ArrayRef<int64_t> sizes,
                                       ArrayRef<int64_t> keptSizes) {
  SmallVector<bool, 4> dropped;
  size_t remainingDropCount = sizes.size() - keptSizes.size();
  for (int64_t size : sizes) {
    bool isDropped = remainingDropCount > 0 && size == 1 &&
                     (keptSizes.empty() || keptSizes.front() != 1);
    dropped.push_back(isDropped);
    if (isDropped)
      --remainingDropCount;
    else if (!keptSizes.empty())
      keptSizes = keptSizes.drop_front();
  }
  return dropped;
}

void Step::setAll(Datums values) {
  if (!failed())
    for (auto [index, value] : llvm::enumerate(values))
      set(std::move(value), index);
}

ViewRef Step::makeResult(ValueRange dynamicSizes) {
  const TypeInfo &type = resultType();
  return memory.makeValue(*type.element, mixed(type.shape, dynamicSizes));
}

std::optional<Step> Step::enter(unsigned region, Datums arguments) {
  DecodedRegion blocks = instruction.regions[region];
  if (failed())
    return std::nullopt;
  machine.setArguments(frame, blocks.front(), arguments);
  Instruction *terminator = machine.runRegion(frame, blocks);
  resume();
  if (!terminator)
    return std::nullopt;
  return Step(machine, frame, *terminator);
}

Datums Step::runRegion(unsigned region, Datums arguments) {
  if (instruction.regions[region].empty())
    return {};
  size_t stackMark = memory.stackMark();
  std::optional<Step> terminator = enter(region, std::move(arguments));
  leaveAllocationScope(memory, op(), stackMark);
  return terminator ? terminator->takeAll() : Datums();
}

} // namespace bufsmith
