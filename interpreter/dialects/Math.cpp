#include "interpreter/dialects/Combining.h"
#include "interpreter/dialects/Dialects.h"
#include "interpreter/dialects/Elementwise.h"

#include <cmath>

using llvm::APFloat;

namespace bufsmith {
namespace {

/// f32 uses the C library's float function, as MLIR's folders do, so that
/// constant folding changes no bit.
template <float (*floatFunction)(float), double (*doubleFunction)(double)>
Cell computeUnary(const KernelContext &context) {
  return context.makeFloat(
      context.in.width == 64
          ? doubleFunction(context.getDouble(0))
          : floatFunction(static_cast<float>(context.getDouble(0))));
}

template <float (*floatFunction)(float), double (*doubleFunction)(double)>
void runUnary(Step &step) {
  runElementwise<computeUnary<floatFunction, doubleFunction>>(step);
}

template <float (*floatFunction)(float, float),
          double (*doubleFunction)(double, double)>
void runBinary(Step &step) {
  runElementwise<[](const KernelContext &context) {
    return context.makeFloat(
        context.in.width == 64
            ? doubleFunction(context.getDouble(0), context.getDouble(1))
            : floatFunction(static_cast<float>(context.getDouble(0)),
                            static_cast<float>(context.getDouble(1))));
  }>(step);
}

template <typename T>
T computeReciprocalRoot(T value) {
  return 1 / std::sqrt(value);
}

template <bool (APFloat::*predicate)() const>
Cell classifyFloat(const KernelContext &context) {
  return context.makeInteger(
      (APFloat(*context.in.floating, context.getAPInt(0)).*predicate)());
}

/// MLIR 22 documents and lowers the op as `max(min(value, low), high)`.
Cell clampFloat(const KernelContext &context) {
  auto getOperand = [&](unsigned i) {
    return APFloat(*context.in.floating, context.getAPInt(i));
  };
  return context.makeInteger(
      llvm::maximum(llvm::minimum(getOperand(0), getOperand(1)), getOperand(2))
          .bitcastToAPInt());
}

Cell raiseInteger(const KernelContext &context) {
  int64_t base = context.getSigned(0);
  int64_t exponent = context.getSigned(1);
  if (exponent < 0 && base == 0)
    return Cell::poison();
  if (exponent < 0 && base != 1 && base != -1)
    return context.makeInteger(0);
  uint64_t power = 1;
  for (uint64_t bits = exponent, factor = base; bits != 0;
       bits >>= 1, factor *= factor)
    power *= bits & 1 ? factor : 1;
  return context.makeInteger(power);
}

/// Multiplies by repeated squaring, as LLVM's runtime library does.
void runFloatPower(Step &step) {
  const ScalarFormat &format = step.resultType().format;
  auto multiply = [&](const Cell &lhs, const Cell &rhs) {
    return combineCells(step, mlir::arith::AtomicRMWKind::mulf, format, lhs,
                        rhs);
  };
  mapElements(step, [&](llvm::ArrayRef<Datum> elements) -> Cell {
    if (!elements[1].cell.isSpecified())
      return {.state = elements[1].cell.state};
    int64_t exponent =
        step.operandType(1).format.toSigned(elements[1].cell.bits);
    Cell power = Cell::of(format.fromDouble(1));
    Cell factor = elements[0].cell;
    for (uint64_t bits = llvm::AbsoluteValue(exponent); bits != 0; bits >>= 1) {
      power = bits & 1 ? multiply(power, factor) : power;
      factor = multiply(factor, factor);
    }
    Kernel invert = [](const KernelContext &context) {
      return context.makeFloat(1 / context.getDouble(0));
    };
    return exponent < 0
               ? applyKernel(invert, {step, format, format, {power}}, 1)
               : power;
  });
}

void runSinCos(Step &step) {
  runKernelOnElements(step, computeUnary<sinf, sin>, 0);
  runKernelOnElements(step, computeUnary<cosf, cos>, 1);
}

} // namespace

void defineMath(Semantics &semantics) {
  semantics.define("math.absf", runUnary<fabsf, fabs>);
  semantics.define("math.ceil", runUnary<ceilf, ceil>);
  semantics.define("math.floor", runUnary<floorf, floor>);
  semantics.define("math.round", runUnary<roundf, round>);
  semantics.define("math.roundeven", runUnary<nearbyintf, nearbyint>);
  semantics.define("math.trunc", runUnary<truncf, trunc>);
  semantics.define("math.sqrt", runUnary<sqrtf, sqrt>);
  semantics.define(
      "math.rsqrt",
      runUnary<computeReciprocalRoot<float>, computeReciprocalRoot<double>>);
  semantics.define("math.exp", runUnary<expf, exp>);
  semantics.define("math.exp2", runUnary<exp2f, exp2>);
  semantics.define("math.expm1", runUnary<expm1f, expm1>);
  semantics.define("math.log", runUnary<logf, log>);
  semantics.define("math.log2", runUnary<log2f, log2>);
  semantics.define("math.log10", runUnary<log10f, log10>);
  semantics.define("math.log1p", runUnary<log1pf, log1p>);
  semantics.define("math.sin", runUnary<sinf, sin>);
  semantics.define("math.cos", runUnary<cosf, cos>);
  semantics.define("math.tan", runUnary<tanf, tan>);
  semantics.define("math.atan", runUnary<atanf, atan>);
  semantics.define("math.tanh", runUnary<tanhf, tanh>);
  semantics.define("math.erf", runUnary<erff, erf>);
  semantics.define("math.erfc", runUnary<erfcf, erfc>);
  semantics.define("math.cbrt", runUnary<cbrtf, cbrt>);
  semantics.define("math.asin", runUnary<asinf, asin>);
  semantics.define("math.acos", runUnary<acosf, acos>);
  semantics.define("math.sinh", runUnary<sinhf, sinh>);
  semantics.define("math.cosh", runUnary<coshf, cosh>);
  semantics.define("math.asinh", runUnary<asinhf, asinh>);
  semantics.define("math.acosh", runUnary<acoshf, acosh>);
  semantics.define("math.atanh", runUnary<atanhf, atanh>);
  semantics.define("math.sincos", runSinCos);
  semantics.define("math.isnan",
                   runElementwise<classifyFloat<&APFloat::isNaN>>);
  semantics.define("math.isinf",
                   runElementwise<classifyFloat<&APFloat::isInfinity>>);
  semantics.define("math.isfinite",
                   runElementwise<classifyFloat<&APFloat::isFinite>>);
  semantics.define("math.isnormal",
                   runElementwise<classifyFloat<&APFloat::isNormal>>);
  semantics.define("math.clampf", runElementwise<clampFloat>);
  semantics.define("math.ipowi", runElementwise<raiseInteger>);
  semantics.define("math.fpowi", runFloatPower);
  semantics.define("math.powf", runBinary<powf, pow>);
  semantics.define("math.atan2", runBinary<atan2f, atan2>);
  semantics.define("math.copysign", runBinary<copysignf, copysign>);
  semantics.define("math.fma", runElementwise<computeFusedMultiplyAdd>);
  semantics.define("math.absi",
                   runElementwise<[](const KernelContext &context) {
                     return context.makeInteger(context.getAPInt(0).abs());
                   }>);
  semantics.define("math.ctpop",
                   runElementwise<[](const KernelContext &context) {
                     return context.makeInteger(context.getAPInt(0).popcount());
                   }>);
  semantics.define(
      "math.ctlz", runElementwise<[](const KernelContext &context) {
        return context.makeInteger(context.getAPInt(0).countl_zero());
      }>);
  semantics.define(
      "math.cttz", runElementwise<[](const KernelContext &context) {
        return context.makeInteger(context.getAPInt(0).countr_zero());
      }>);
}

} // namespace bufsmith
