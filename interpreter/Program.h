// A module decoded for interpretation: values become slots and ops become
// instructions. It is decoded once and run on several inputs.

#ifndef BUFSMITH_INTERPRETER_PROGRAM_H
#define BUFSMITH_INTERPRETER_PROGRAM_H

#include "interpreter/Semantics.h"
#include "interpreter/Values.h"

#include "mlir/IR/Operation.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/Support/Allocator.h"

namespace bufsmith {

struct Operand {
  uint32_t slot = 0;
  /// Set if no later op reads the slot, so a tensor in it may be updated in
  /// place.
  bool isLastUse = false;
};

struct Instruction;

struct DecodedBlock {
  mlir::Block *block = nullptr;
  uint32_t firstArgument = 0;
  llvm::MutableArrayRef<Instruction> instructions;
};

using DecodedRegion = llvm::MutableArrayRef<DecodedBlock>;

/// Data that an op computes from its attributes on its first execution.
struct OpCache {
  virtual ~OpCache() = default;
};

struct Instruction {
  mlir::Operation *op = nullptr;
  Meaning meaning = nullptr;
  uint32_t id = 0;
  uint32_t firstResult = 0;
  bool hasShapedResult = false;
  /// Set if the op is the last use of a tensor and is not a terminator.
  bool hasLastTensorUse = false;
  bool executed = false;
  llvm::MutableArrayRef<Operand> operands;
  llvm::MutableArrayRef<DecodedRegion> regions;
  OpCache *cache = nullptr;
};

struct Function {
  mlir::Operation *op = nullptr;
  DecodedRegion body;
  std::vector<const TypeInfo *> slotTypes;
};

/// `module` must outlive the `Program`, and must not be modified.
class Program {
public:
  Program(Semantics &semantics, mlir::Operation *module)
      : semantics(semantics), module(module) {}

  /// Returns the decoded form of the function `op`, decoding it on first use.
  const Function &getFunction(mlir::Operation *op);
  /// Returns the op whose `Instruction::id` is `id`, or null if `id` is 0.
  mlir::Operation *getOpById(uint32_t id) const {
    return id ? instructions[id - 1]->op : nullptr;
  }
  void forEachExecuted(llvm::function_ref<void(mlir::Operation *)> visit) const;
  OpCache *addOpCache(std::unique_ptr<OpCache> state) {
    return opCaches.emplace_back(std::move(state)).get();
  }

  Semantics &semantics;
  mlir::Operation *const module;
  mlir::SymbolTableCollection symbolTables;
  /// The mutable globals of `module`. The first run collects them.
  std::optional<llvm::SmallVector<mlir::Operation *, 2>> mutableGlobals;

private:
  friend class Decoder;

  llvm::BumpPtrAllocator arena;
  llvm::SmallDenseMap<mlir::Operation *, std::unique_ptr<Function>> functions;
  std::vector<Instruction *> instructions;
  std::vector<std::unique_ptr<OpCache>> opCaches;
};

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_PROGRAM_H
