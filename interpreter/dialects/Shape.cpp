#include "interpreter/dialects/Dialects.h"

using namespace mlir;

namespace bufsmith {

static void requireConstraint(Step &step, bool isSatisfied) {
  if (!isSatisfied)
    step.fail(Fault::Undefined, "a shape constraint does not hold");
  step.set(Datum::of(1));
}

void defineShape(Semantics &semantics) {
  semantics.define("shape.const_witness", [](Step &step) {
    requireConstraint(step,
                      step.op()->getAttrOfType<BoolAttr>("passing").getValue());
  });
  semantics.define("shape.cstr_require", [](Step &step) {
    requireConstraint(step, step.integer(step.op()->getOperand(0)));
  });
  semantics.define("shape.assuming", runOnce);
  semantics.define("shape.assuming_yield", leaveRegion);
}

} // namespace bufsmith
