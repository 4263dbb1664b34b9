#include "interpreter/Program.h"

#include "interpreter/Machine.h"

using namespace mlir;

namespace bufsmith {

static void rejectOp(Step &step) {
  step.fail(Fault::Unsupported, "the op is not modelled");
}

static void rejectType(Step &step) {
  step.fail(Fault::Unsupported, "the op uses a type that is not modelled");
}

class Decoder {
public:
  Decoder(Program &program, Function &function)
      : program(program), function(function), firstSlots(256) {}

  DecodedRegion decodeRegion(Region &region) {
    DecodedRegion blocks =
        allocateArray<DecodedBlock>(region.getBlocks().size());
    for (auto [block, decoded] : llvm::zip(region, blocks)) {
      decoded.block = &block;
      decoded.firstArgument = getFirstSlot(&block, block.getArgumentTypes());
      decoded.instructions =
          allocateArray<Instruction>(block.getOperations().size());
      for (auto [op, instruction] : llvm::zip(block, decoded.instructions))
        decodeOp(op, instruction, blocks.size() == 1);
    }
    return blocks;
  }

  void markLastUses() {
    for (const LastUse &use : lastUses)
      if (use.operand) {
        use.operand->isLastUse = true;
        use.user->hasLastTensorUse = use.user->op->getNextNode() != nullptr;
      }
  }

private:
  struct LastUse {
    Instruction *user = nullptr;
    Operand *operand = nullptr;
  };

  template <typename T>
  MutableArrayRef<T> allocateArray(size_t count) {
    if (count == 0)
      return {};
    T *first = program.arena.Allocate<T>(count);
    std::uninitialized_default_construct_n(first, count);
    return {first, count};
  }

  /// The results of an op, and the arguments of a block, get adjacent slots.
  template <typename Types>
  uint32_t getFirstSlot(void *owner, Types &&types) {
    if (types.empty())
      return 0;
    auto [entry, isNew] =
        firstSlots.try_emplace(owner, function.slotTypes.size());
    if (isNew) {
      for (Type type : types)
        function.slotTypes.push_back(&program.semantics.types.get(type));
      lastUses.resize(function.slotTypes.size());
    }
    return entry->second;
  }

  uint32_t getSlot(Value value) {
    if (auto result = dyn_cast<OpResult>(value))
      return getFirstSlot(result.getOwner(),
                          result.getOwner()->getResultTypes()) +
             result.getResultNumber();
    auto argument = cast<BlockArgument>(value);
    Block *block = argument.getOwner();
    return getFirstSlot(block, block->getArgumentTypes()) +
           argument.getArgNumber();
  }

  void decodeOp(Operation &op, Instruction &instruction,
                bool isInSingleBlockRegion) {
    program.instructions.push_back(&instruction);
    instruction.op = &op;
    instruction.id = program.instructions.size();
    instruction.meaning = program.semantics.lookup(&op);
    bool typesModelled = true;

    instruction.operands = allocateArray<Operand>(op.getNumOperands());
    for (auto [value, operand] :
         llvm::zip(op.getOperands(), instruction.operands)) {
      operand.slot = getSlot(value);
      TypeInfo::Kind kind = function.slotTypes[operand.slot]->kind;
      typesModelled &= kind != TypeInfo::Unsupported;
      if (kind != TypeInfo::Tensor)
        continue;
      LastUse &lastUse = lastUses[operand.slot];
      bool mayMove = isInSingleBlockRegion && lastUse.user != &instruction &&
                     value.getParentBlock() == op.getBlock();
      lastUse = {&instruction, mayMove ? &operand : nullptr};
    }

    instruction.firstResult = getFirstSlot(&op, op.getResultTypes());
    for (unsigned i = 0; i < op.getNumResults(); ++i) {
      const TypeInfo &type = *function.slotTypes[instruction.firstResult + i];
      instruction.hasShapedResult |= type.isShaped();
      typesModelled &= type.kind != TypeInfo::Unsupported;
    }
    if (!instruction.meaning)
      instruction.meaning = rejectOp;
    else if (!typesModelled)
      instruction.meaning = rejectType;

    instruction.regions = allocateArray<DecodedRegion>(op.getNumRegions());
    for (auto [region, decoded] :
         llvm::zip(op.getRegions(), instruction.regions))
      decoded = decodeRegion(region);
  }

  Program &program;
  Function &function;
  llvm::DenseMap<void *, uint32_t> firstSlots;
  std::vector<LastUse> lastUses;
};

const Function &Program::getFunction(Operation *op) {
  std::unique_ptr<Function> &function = functions[op];
  if (!function) {
    function = std::make_unique<Function>();
    function->op = op;
    Decoder decoder(*this, *function);
    function->body = decoder.decodeRegion(op->getRegion(0));
    decoder.markLastUses();
  }
  return *function;
}

void Program::forEachExecuted(function_ref<void(Operation *)> visit) const {
  for (const Instruction *instruction : instructions)
    if (instruction->executed)
      visit(instruction->op);
}

} // namespace bufsmith
