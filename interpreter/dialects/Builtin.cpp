#include "interpreter/dialects/Dialects.h"

#include "mlir/IR/BuiltinTypes.h"

using namespace mlir;

namespace bufsmith {

/// Returns true if a value of type `from` is also a value of type `to`: they
/// differ at most in signedness, encoding, layout and static sizes.
static bool hasSameRepresentation(const TypeInfo &from, const TypeInfo &to) {
  if (from.kind != to.kind)
    return false;
  if (from.kind == TypeInfo::Scalar)
    return from.format.width == to.format.width &&
           from.format.floating == to.format.floating;
  return (from.isShaped() || from.shape == to.shape) &&
         from.isStrided == to.isStrided &&
         hasSameRepresentation(*from.element, *to.element);
}

static void runUnrealizedCast(Step &step) {
  bool isModelled = step.numOperands() == step.op()->getNumResults();
  for (unsigned i = 0; isModelled && i < step.numOperands(); ++i) {
    const TypeInfo &type = step.resultType(i);
    Datum value = step.operand(i);
    isModelled = hasSameRepresentation(step.operandType(i), type) &&
                 (!type.isShaped() || conformsToType(*value.view, type));
    if (isModelled && value.view) {
      value.view = llvm::makeIntrusiveRefCnt<View>(*value.view);
      value.view->element = type.element;
    }
    step.set(std::move(value), i);
  }
  if (!isModelled)
    step.fail(Fault::Unsupported,
              "a cast that changes the representation is not modelled");
}

void defineBuiltin(Semantics &semantics) {
  semantics.define("builtin.unrealized_conversion_cast", runUnrealizedCast);
}

} // namespace bufsmith
