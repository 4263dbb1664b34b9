#include "interpreter/dialects/Elementwise.h"

#include "interpreter/FloatRanges.h"

using namespace mlir;

namespace bufsmith {

Cell applyKernelToRanges(Kernel kernel, const KernelContext &context,
                         unsigned arity) {
  return activeFloatRanges->applyKernel(kernel, context, arity);
}

bool violatesFastMathFlags(const KernelContext &context, unsigned arity,
                           const Cell &result) {
  using enum arith::FastMathFlags;
  arith::FastMathFlags flags = getFastMathFlags(context.step.op());
  if (!bitEnumContainsAny(flags, nnan | ninf))
    return false;
  auto isForbiddenValue = [&](const Cell &cell, const ScalarFormat &format) {
    double value = format.floating ? format.toDouble(cell.bits) : 0;
    return (std::isnan(value) && bitEnumContainsAll(flags, nnan)) ||
           (std::isinf(value) && bitEnumContainsAll(flags, ninf));
  };
  return isForbiddenValue(result, context.out) ||
         llvm::any_of(ArrayRef(context.cells).take_front(arity),
                      [&](const Cell &cell) {
                        return isForbiddenValue(cell, context.in);
                      });
}

void mapElements(Step &step, function_ref<Datum(ArrayRef<Datum>)> compute,
                 unsigned resultIndex) {
  Memory &memory = step.memory;
  const TypeInfo &type = step.resultType(resultIndex);
  Datums elements(step.numOperands());
  const View *shapedOperand = nullptr;
  for (unsigned i = 0; i < step.numOperands(); ++i) {
    const Datum &operand = step.operand(i);
    elements[i].cell = operand.cell;
    if (!operand.view || !memory.canRead(*operand.view))
      continue;
    if (shapedOperand && shapedOperand->sizes != operand.view->sizes)
      step.fail(Fault::Undefined, "the operands' shapes differ");
    shapedOperand = operand.view.get();
  }
  if (step.failed())
    return;
  if (!shapedOperand)
    return step.set(compute(elements), resultIndex);
  ViewRef result = memory.makeValue(*type.element, shapedOperand->sizes);
  forEachIndex(result->sizes, [&](const Dims &elementIndex) {
    for (unsigned i = 0; i < step.numOperands(); ++i)
      if (const ViewRef &view = step.operand(i).view)
        elements[i] = memory.loadAt(*view, view->position(elementIndex));
    memory.storeAt(*result, result->position(elementIndex), compute(elements));
  });
  step.set(std::move(result), resultIndex);
}

void runKernelOnElements(Step &step, Kernel kernel, unsigned resultIndex) {
  const TypeInfo &type = step.resultType(resultIndex);
  if (type.element && type.element->kind != TypeInfo::Scalar)
    return step.fail(Fault::Unsupported, "the op is modelled only on scalars");
  KernelContext context{step, step.operandType(0).format, type.format};
  mapElements(
      step,
      [&](ArrayRef<Datum> elements) {
        for (auto [cell, element] : llvm::zip(context.cells, elements))
          cell = element.cell;
        return applyKernel(kernel, context, elements.size());
      },
      resultIndex);
}

} // namespace bufsmith
