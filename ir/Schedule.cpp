#include "ir/Schedule.h"

#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;

namespace bufsmith {

Operation *findSequence(ModuleOp module, StringRef entryPoint) {
  Operation *sequence = nullptr;
  module.walk([&](Operation *op) {
    if (!sequence &&
        op->getName().getStringRef() == "transform.named_sequence" &&
        SymbolTable::getSymbolName(op) == entryPoint)
      sequence = op;
  });
  return sequence;
}

void attachSchedule(ModuleOp module, ModuleOp schedule, StringRef entryPoint) {
  while (Operation *sequence = findSequence(module, entryPoint)) {
    Operation *parent = sequence->getParentOp();
    bool isScheduleModule =
        parent != module &&
        llvm::all_of(*sequence->getBlock(), [&](Operation &op) {
          return op.getDialect() == sequence->getDialect();
        });
    (isScheduleModule ? parent : sequence)->erase();
  }
  ModuleOp copy = schedule.clone();
  copy.removeSymNameAttr();
  // Diagnostics refer to lines of the program's file.
  copy.walk(
      [](Operation *op) { op->setLoc(UnknownLoc::get(op->getContext())); });
  module.push_back(copy);
}

bool keepsScheduleTargets(ModuleOp original, ModuleOp mutant) {
  llvm::StringSet<> matchedNames;
  bool matchesByInterface = false;
  original.walk([&](Operation *op) {
    if (op->getName().getStringRef() != "transform.structured.match")
      return;
    if (auto names = op->getAttrOfType<ArrayAttr>("ops"))
      matchedNames.insert_range(names.getAsValueRange<StringAttr>());
    else
      matchesByInterface = true;
  });
  auto collectTargets = [&](ModuleOp module) {
    SmallVector<std::pair<OperationName, FunctionType>> targets;
    module.walk([&](Operation *op) {
      if (matchedNames.contains(op->getName().getStringRef()) ||
          (matchesByInterface && isa<linalg::LinalgOp>(op)))
        targets.emplace_back(op->getName(),
                             FunctionType::get(op->getContext(),
                                               op->getOperandTypes(),
                                               op->getResultTypes()));
    });
    return targets;
  };
  return collectTargets(original) == collectTargets(mutant);
}

void addScheduleInterpreter(Pipeline &pipeline) {
  auto selectsOtherEntryPoint = [](StringRef option) {
    return option.consume_front("entry-point=") &&
           option != kScheduleEntryPoint;
  };
  if (llvm::none_of(pipeline, [&](const PassCall &pass) {
        return pass.name == kTransformInterpreter &&
               llvm::none_of(pass.options, selectsOtherEntryPoint);
      }))
    pipeline.insert(pipeline.begin(), PassCall{kTransformInterpreter.str()});
}

} // namespace bufsmith
