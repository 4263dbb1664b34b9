// The atomic updates of the memref dialect.

#include "interpreter/dialects/Combining.h"
#include "interpreter/dialects/Dialects.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace bufsmith {
namespace {

/// Makes the previous value of the updated element the op's result. In a
/// parallel loop it depends on the order of the iterations.
void setPreviousValue(Step &step, const Cell &value) {
  step.set(step.memory.nextParallelLoop() > 0 ? Cell() : value);
}

void runAtomicRMW(Step &step) {
  auto op = step.as<memref::AtomicRMWOp>();
  const View &buffer = step.view(op.getMemref());
  Dims index = step.integers(op.getIndices());
  if (buffer.element->kind != TypeInfo::Scalar)
    return step.fail(Fault::Unsupported, "the op is modelled only on scalars");
  Cell previous;
  step.memory.runAtomically(
      [&] { previous = step.memory.load(buffer, index).cell; });
  auto storeUpdate = [&] {
    step.memory.store(buffer, index,
                      combineCells(step, op.getKind(), buffer.element->format,
                                   previous, step[op.getValue()].cell));
  };
  // Only the result of assignments depends on their order.
  if (op.getKind() == arith::AtomicRMWKind::assign)
    storeUpdate();
  else
    step.memory.runAtomically(storeUpdate);
  setPreviousValue(step, previous);
}

void runGenericAtomicRMW(Step &step) {
  auto op = step.as<memref::GenericAtomicRMWOp>();
  if (step.memory.nextParallelLoop() > 0)
    return step.fail(Fault::Unsupported,
                     "the op is not modelled in a parallel loop");
  const View &buffer = step.view(op.getMemref());
  Dims index = step.integers(op.getIndices());
  Datum previous = step.memory.load(buffer, index);
  for (const Datum &update : step.runRegion(0, {previous}))
    step.memory.store(buffer, index, update);
  step.set(std::move(previous));
}

} // namespace

void defineAtomics(Semantics &semantics) {
  semantics.define("memref.atomic_rmw", runAtomicRMW);
  semantics.define("memref.generic_atomic_rmw", runGenericAtomicRMW);
  semantics.define("memref.atomic_yield", leaveRegion);
}

} // namespace bufsmith
