#include "ir/Coverage.h"

#include "ir/Queries.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace bufsmith {

std::vector<Operation *> findUnexecutedOps(const Program &program) {
  DenseSet<Block *> executedBlocks;
  program.forEachExecuted(
      [&](Operation *op) { executedBlocks.insert(op->getBlock()); });
  std::vector<Operation *> ops;
  program.module->walk<WalkOrder::PreOrder>([&](Block *block) {
    Operation *parent = block->getParentOp();
    if (parent == program.module || executedBlocks.contains(block))
      return WalkResult::advance();
    // An implicit terminator is not in the source text.
    if (executedBlocks.contains(parent->getBlock()) ||
        executedBlocks.contains(&block->getParent()->front()))
      if (!block->empty() && !hasImplicitBody(parent) &&
          (!llvm::hasSingleElement(*block) ||
           block->front().getNumOperands() > 0))
        ops.push_back(&block->front());
    return WalkResult::skip();
  });
  return ops;
}

BlockExecutionTracker::BlockExecutionTracker(Program &program,
                                             Operation *entryPoint) {
  SmallPtrSet<Operation *, 4> functions{entryPoint};
  SmallVector<Operation *> worklist{entryPoint};
  while (!worklist.empty()) {
    Operation *function = worklist.pop_back_val();
    addRegion(program.getFunction(function).body);
    function->walk([&](func::CallOp call) {
      Operation *callee = program.symbolTables.lookupNearestSymbolFrom(
          call, call.getCalleeAttr());
      if (functions.insert(callee).second)
        worklist.push_back(callee);
    });
  }
}

void BlockExecutionTracker::addRegion(DecodedRegion region) {
  for (DecodedBlock &block : region) {
    if (!block.instructions.empty())
      unexecuted.push_back(&block.instructions.front());
    for (Instruction &instruction : block.instructions)
      for (DecodedRegion nested : instruction.regions)
        addRegion(nested);
  }
}

void BlockExecutionTracker::startRun() {
  for (Instruction *instruction : unexecuted)
    instruction->executed = false;
}

bool BlockExecutionTracker::addLastRun() {
  size_t previousCount = unexecuted.size();
  llvm::erase_if(unexecuted, std::mem_fn(&Instruction::executed));
  return unexecuted.size() < previousCount;
}

} // namespace bufsmith
