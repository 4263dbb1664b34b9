#include "interpreter/Data.h"
#include "interpreter/dialects/Dialects.h"
#include "interpreter/dialects/Elementwise.h"

#include "mlir/Dialect/Complex/IR/Complex.h"

using namespace mlir;

namespace bufsmith {
namespace {

void setComplexResult(Step &step, Cell real, Cell imaginary) {
  ViewRef pair = step.makeResult();
  if (!step.failed())
    pair->storage->cells = {real, imaginary};
  step.set(std::move(pair));
}

Cell getComponent(Step &step, unsigned operand, unsigned lane) {
  return step.operand(operand).view->storage->cells[lane];
}

void runComplexConstant(Step &step) {
  ArrayAttr parts = step.as<complex::ConstantOp>().getValue();
  auto getPart = [&](unsigned lane) {
    return getConstantCells(parts[lane]).value_or(std::vector<Cell>(1)).front();
  };
  setComplexResult(step, getPart(0), getPart(1));
}

Cell addFloats(const KernelContext &context) {
  return context.makeFloat(context.getDouble(0) + context.getDouble(1));
}
Cell subtractFloats(const KernelContext &context) {
  return context.makeFloat(context.getDouble(0) - context.getDouble(1));
}
Cell multiplyFloats(const KernelContext &context) {
  return context.makeFloat(context.getDouble(0) * context.getDouble(1));
}
Cell negateFloat(const KernelContext &context) {
  return context.makeFloat(-context.getDouble(0));
}

Cell applyToComponents(Step &step, Kernel kernel, Cell lhs,
                       Cell rhs = Cell::of(0)) {
  const ScalarFormat &format = step.resultType().format;
  return applyKernel(kernel, {step, format, format, {lhs, rhs}}, 2);
}

void runMultiply(Step &step) {
  auto multiplyComponents = [&](unsigned lhs, unsigned rhs) {
    return applyToComponents(step, multiplyFloats, getComponent(step, 0, lhs),
                             getComponent(step, 1, rhs));
  };
  setComplexResult(step,
                   applyToComponents(step, subtractFloats,
                                     multiplyComponents(0, 0),
                                     multiplyComponents(1, 1)),
                   applyToComponents(step, addFloats, multiplyComponents(1, 0),
                                     multiplyComponents(0, 1)));
}

} // namespace

void defineComplex(Semantics &semantics) {
  semantics.define("complex.constant", runComplexConstant);
  semantics.define("complex.create", [](Step &step) {
    setComplexResult(step, step.operand(0).cell, step.operand(1).cell);
  });
  semantics.define("complex.re",
                   [](Step &step) { step.set(getComponent(step, 0, 0)); });
  semantics.define("complex.im",
                   [](Step &step) { step.set(getComponent(step, 0, 1)); });
  semantics.define("complex.conj", [](Step &step) {
    setComplexResult(
        step, getComponent(step, 0, 0),
        applyToComponents(step, negateFloat, getComponent(step, 0, 1)));
  });
  semantics.define("complex.add", runElementwise<addFloats>);
  semantics.define("complex.sub", runElementwise<subtractFloats>);
  semantics.define("complex.neg", runElementwise<negateFloat>);
  semantics.define("complex.mul", runMultiply);
}

} // namespace bufsmith
