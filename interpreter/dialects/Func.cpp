// Calls, unstructured branches and globals: func, cf and ml_program.

#include "interpreter/dialects/Dialects.h"
#include "interpreter/dialects/ExternalCalls.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"

using namespace mlir;

namespace bufsmith {
namespace {

Operation *resolveSymbol(Step &step, SymbolRefAttr name) {
  return step.machine.program.symbolTables.lookupNearestSymbolFrom(step.op(),
                                                                   name);
}

void runCall(Step &step) {
  auto [callee, sourceDeclaration] = step.cached([&] {
    auto function = cast<func::FuncOp>(
        resolveSymbol(step, step.as<func::CallOp>().getCalleeAttr()));
    return std::pair(function,
                     function.isExternal()
                         ? findSourceDeclaration(step.machine, function)
                         : nullptr);
  });
  if (callee.isExternal())
    return runExternalCall(step, callee, sourceDeclaration);
  Datums results = step.machine.call(callee, step.takeAll());
  step.resume();
  for (auto [index, result] : llvm::enumerate(results)) {
    const TypeInfo &type = step.resultType(index);
    // A call that was not bufferized returns tensor values, not views of
    // buffers.
    if (type.kind == TypeInfo::Tensor && result.view->isMemory())
      result = step.memory.snapshot(*result.view);
    if (!step.machine.copiesCallResults || type.kind != TypeInfo::Buffer)
      continue;
    ViewRef copy =
        step.memory.allocate(type, result.view->sizes, Storage::Heap);
    step.memory.copy(*result.view, *copy);
    result = std::move(copy);
  }
  step.setAll(std::move(results));
}

void runSwitch(Step &step) {
  auto op = step.as<cf::SwitchOp>();
  int64_t flag = step.integer(op.getFlag());
  step.machine.successor = 0;
  if (DenseIntElementsAttr cases = op.getCaseValuesAttr())
    for (auto [index, value] : llvm::enumerate(cases))
      if (value.getSExtValue() == flag) {
        step.machine.successor = index + 1;
        return;
      }
}

void runAssert(Step &step) {
  auto op = step.as<cf::AssertOp>();
  if (!step.integer(op.getArg()))
    step.fail(Fault::Undefined, "assertion failed: " + op.getMsg());
}

ViewRef &lookupGlobal(Step &step) {
  return step.machine.getGlobal(step.cached([&] {
    return resolveSymbol(
        step, cast<SymbolRefAttr>(*step.op()->getInherentAttr("global")));
  }));
}

/// Stores a copy, so that the global does not alias the buffer of the stored
/// tensor.
void runGlobalStore(Step &step) {
  if (!step.operand(0).view)
    return step.fail(Fault::Unsupported, "a scalar global is not modelled");
  const View &value = *step.operand(0).view;
  ViewRef stored = step.memory.makeValue(*value.element, value.sizes);
  step.memory.copy(value, *stored);
  lookupGlobal(step) = std::move(stored);
}

void runGlobalLoad(Step &step) { step.set(lookupGlobal(step)); }

} // namespace

void defineFunc(Semantics &semantics) {
  semantics.define("func.call", runCall);
  semantics.define("func.return", leaveRegion);
  semantics.define("cf.br", [](Step &step) { step.machine.successor = 0; });
  semantics.define("cf.cond_br", [](Step &step) {
    step.machine.successor =
        step.integer(step.as<cf::CondBranchOp>().getCondition()) ? 0 : 1;
  });
  semantics.define("cf.switch", runSwitch);
  semantics.define("cf.assert", runAssert);
  semantics.define("ml_program.global_load", runGlobalLoad);
  semantics.define("ml_program.global_load_const", runGlobalLoad);
  semantics.define("ml_program.global_store", runGlobalStore);
}

} // namespace bufsmith
