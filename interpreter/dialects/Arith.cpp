#include "interpreter/Data.h"
#include "interpreter/FloatRanges.h"
#include "interpreter/dialects/Dialects.h"
#include "interpreter/dialects/Elementwise.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/APSInt.h"

using namespace mlir;

namespace bufsmith {
namespace {

using OverflowCheckedOp = APInt (APInt::*)(const APInt &, bool &) const;

void runConstant(Step &step) {
  const TypeInfo &type = step.resultType();
  if (type.kind == TypeInfo::Buffer)
    return step.fail(Fault::Unsupported, "a constant buffer is not modelled");
  // The cache holds a reference, so that nothing updates it in place.
  step.set(step.cached([&]() -> Datum {
    ViewRef value =
        step.memory.makeValue(type.element ? *type.element : type, type.shape);
    step.machine.fillWithConstant(*value,
                                  step.as<arith::ConstantOp>().getValue());
    if (type.kind == TypeInfo::Scalar)
      return value->storage->cells.front();
    return value;
  }));
  // A later run must not reuse the value that a failed run cached.
  if (step.failed())
    step.instruction.cache = nullptr;
}

void runPoison(Step &step) {
  const TypeInfo &type = step.resultType();
  // Passes such as mem2reg use the op for a value that was never written.
  Cell cell = step.machine.level == Level::Source ? Cell::poison() : Cell();
  if (type.kind == TypeInfo::Scalar)
    return step.set(cell);
  if (type.kind == TypeInfo::Buffer || !type.ranked ||
      ShapedType::isDynamicShape(type.shape))
    return step.fail(Fault::Unsupported, "poison of this type is not modelled");
  ViewRef value = step.makeResult();
  llvm::fill(value->storage->cells, cell);
  step.set(std::move(value));
}

/// Returns `value` wrapped to the result width, or poison if the op overflows
/// and its nsw or nuw flag forbids that.
template <typename Op>
Cell computeWrapping(const KernelContext &context, uint64_t value,
                     OverflowCheckedOp signedOp, OverflowCheckedOp unsignedOp) {
  auto flags = context.step.as<Op>().getOverflowFlags();
  for (auto [flag, checkedOp] :
       {std::pair{arith::IntegerOverflowFlags::nsw, signedOp},
        std::pair{arith::IntegerOverflowFlags::nuw, unsignedOp}}) {
    bool overflows = false;
    if (bitEnumContainsAll(flags, flag))
      (void)(context.getAPInt(0).*checkedOp)(context.getAPInt(1), overflows);
    if (overflows)
      return Cell::poison();
  }
  return context.makeInteger(value);
}

/// Returns true if the op has the `exact` flag, which forbids dropping nonzero
/// bits.
bool isExact(const KernelContext &context) {
  return context.step.cached(
      [&] { return context.step.op()->hasAttr("isExact"); });
}

Cell computeDivision(const KernelContext &context, bool isSigned,
                     APInt::Rounding rounding, bool returnsRemainder) {
  if (context.step.known(context.cells[1], context.in) == 0) {
    context.step.fail(Fault::Undefined, "divides by zero");
    return {};
  }
  APInt lhs = context.getAPInt(0);
  APInt rhs = context.getAPInt(1);
  APInt remainder = isSigned ? lhs.srem(rhs) : lhs.urem(rhs);
  if (returnsRemainder)
    return context.makeInteger(remainder);
  if (!remainder.isZero() && isExact(context))
    return Cell::poison();
  if (!isSigned)
    return context.makeInteger(
        llvm::APIntOps::RoundingUDiv(lhs, rhs, rounding));
  if (lhs.isMinSignedValue() && rhs.isAllOnes())
    return Cell::poison();
  return context.makeInteger(llvm::APIntOps::RoundingSDiv(lhs, rhs, rounding));
}

template <bool isSigned,
          APInt::Rounding rounding = APInt::Rounding::TOWARD_ZERO>
Cell computeQuotient(const KernelContext &context) {
  return computeDivision(context, isSigned, rounding, false);
}

template <bool isSigned>
Cell computeRemainder(const KernelContext &context) {
  return computeDivision(context, isSigned, APInt::Rounding::TOWARD_ZERO, true);
}

template <bool isSigned>
Cell shiftRight(const KernelContext &context) {
  if (context.getBits(1) >= context.in.width ||
      (context.getAPInt(0).countr_zero() < context.getBits(1) &&
       isExact(context)))
    return Cell::poison();
  return context.makeInteger(
      isSigned ? context.getAPInt(0).ashr(context.getAPInt(1))
               : context.getAPInt(0).lshr(context.getAPInt(1)));
}

Cell shiftLeft(const KernelContext &context) {
  if (context.getBits(1) >= context.in.width)
    return Cell::poison();
  return computeWrapping<arith::ShLIOp>(
      context, context.getBits(0) << context.getBits(1), &APInt::sshl_ov,
      &APInt::ushl_ov);
}

APFloat getAPFloat(const KernelContext &context, unsigned i) {
  return {*context.in.floating, context.getAPInt(i)};
}

template <APFloat (*selectExtremum)(const APFloat &, const APFloat &)>
Cell computeExtremum(const KernelContext &context) {
  // Only NaNs and equal operands need `APFloat`, which is slow.
  static const bool selectsLarger =
      !selectExtremum(APFloat(0.0), APFloat(1.0)).isZero();
  double lhs = context.getDouble(0);
  double rhs = context.getDouble(1);
  if (std::islessgreater(lhs, rhs))
    return Cell::of(context.getBits((lhs < rhs) == selectsLarger ? 1 : 0));
  return context.makeInteger(
      selectExtremum(getAPFloat(context, 0), getAPFloat(context, 1))
          .bitcastToAPInt());
}

template <bool isSigned>
Cell convertIntegerToFloat(const KernelContext &context) {
  APFloat value(*context.out.floating);
  value.convertFromAPInt(context.getAPInt(0), isSigned,
                         APFloat::rmNearestTiesToEven);
  return context.makeInteger(value.bitcastToAPInt());
}

template <bool isSigned>
Cell convertFloatToInteger(const KernelContext &context) {
  llvm::APSInt value(context.out.width, !isSigned);
  bool isExactConversion = false;
  if (getAPFloat(context, 0)
          .convertToInteger(value, APFloat::rmTowardZero, &isExactConversion) ==
      APFloat::opInvalidOp)
    return Cell::poison();
  return context.makeInteger(value);
}

Cell truncateFloat(const KernelContext &context) {
  auto mode = context.step.as<arith::TruncFOp>().getRoundingmode();
  if (mode && *mode != arith::RoundingMode::to_nearest_even)
    context.step.fail(Fault::Unsupported, "the rounding mode is not modelled");
  return context.makeFloat(context.getDouble(0));
}

Cell truncateInteger(const KernelContext &context) {
  using enum arith::IntegerOverflowFlags;
  auto flags = context.step.as<arith::TruncIOp>().getOverflowFlags();
  if ((bitEnumContainsAll(flags, nsw) &&
       !context.getAPInt(0).isSignedIntN(context.out.width)) ||
      (bitEnumContainsAll(flags, nuw) &&
       !context.getAPInt(0).isIntN(context.out.width)))
    return Cell::poison();
  return context.makeInteger(context.getBits(0));
}

Cell signExtend(const KernelContext &context) {
  return context.makeInteger(context.getSigned(0));
}
Cell zeroExtend(const KernelContext &context) {
  return context.makeInteger(context.getBits(0));
}

/// MLIR has no lowering for these casts on buffers. They are modelled as a
/// converted copy, the semantics under which the fewest programs are wrong.
template <auto kernel>
void runElementCast(Step &step) {
  if (step.resultType().kind != TypeInfo::Buffer)
    return runElementwise<kernel>(step);
  if (!step.machine.executesBufferCasts)
    return step.fail(
        Fault::Unsupported,
        "nothing says whether a cast of a buffer's elements is a copy");
  const View &source = *step.operand(0).view;
  auto result = llvm::makeIntrusiveRefCnt<View>(source);
  result->element = step.resultType().element;
  result->storage = step.memory
                        .allocate(step.resultType(), Dims(source.rank(), 0),
                                  Storage::Borrowed)
                        ->storage;
  step.memory.canRead(source);
  result->storage->cells = source.storage->cells;
  KernelContext context{step, source.element->format, result->element->format};
  for (Cell &cell : result->storage->cells) {
    context.cells[0] = cell;
    cell.bits = kernel(context).bits;
  }
  step.set(std::move(result));
}

Datum selectValue(Step &step, const Cell &condition, const Datum &onTrue,
                  const Datum &onFalse) {
  Datum selected = condition.bits ? onTrue : onFalse;
  if (condition.isSpecified())
    return selected;
  if (!selected.view && activeFloatRanges)
    return activeFloatRanges->mergeCells(onTrue.cell, onFalse.cell,
                                         step.resultType().format);
  if (!selected.view)
    return Cell{.state = condition.state};
  // The op may be a bufferized select of tensors, for which either operand is a
  // valid result.
  bool isBuffer = step.resultType().kind == TypeInfo::Buffer;
  if (isBuffer && condition.state == State::Unspecified &&
      step.machine.level != Level::Source)
    return selected;
  if (isBuffer || onTrue.view->sizes != onFalse.view->sizes)
    return Datum::of(step.known(condition, {}));
  ViewRef value =
      step.memory.makeValue(*selected.view->element, selected.view->sizes);
  llvm::fill(value->storage->cells, Cell{.state = condition.state});
  return value;
}

void runSelect(Step &step) {
  if (!step.operand(0).view)
    return step.set(selectValue(step, step.operand(0).cell, step.operand(1),
                                step.operand(2)));
  mapElements(step, [&](ArrayRef<Datum> elements) {
    return selectValue(step, elements[0].cell, elements[1], elements[2]);
  });
}

template <auto lowKernel, auto highKernel>
void runExtended(Step &step) {
  runKernelOnElements(step, lowKernel, 0);
  runKernelOnElements(step, highKernel, 1);
}

Cell addIntegers(const KernelContext &context) {
  return context.makeInteger(context.getBits(0) + context.getBits(1));
}
Cell multiplyIntegers(const KernelContext &context) {
  return context.makeInteger(context.getBits(0) * context.getBits(1));
}

void defineIntegerOps(Semantics &semantics) {
  using enum APInt::Rounding;
  semantics.define("arith.addi",
                   runElementwise<[](const KernelContext &context) {
                     return computeWrapping<arith::AddIOp>(
                         context, context.getBits(0) + context.getBits(1),
                         &APInt::sadd_ov, &APInt::uadd_ov);
                   }>);
  semantics.define("arith.subi",
                   runElementwise<[](const KernelContext &context) {
                     return computeWrapping<arith::SubIOp>(
                         context, context.getBits(0) - context.getBits(1),
                         &APInt::ssub_ov, &APInt::usub_ov);
                   }>);
  semantics.define("arith.muli",
                   runElementwise<[](const KernelContext &context) {
                     return computeWrapping<arith::MulIOp>(
                         context, context.getBits(0) * context.getBits(1),
                         &APInt::smul_ov, &APInt::umul_ov);
                   }>);
  semantics.define("arith.divsi", runElementwise<computeQuotient<true>>);
  semantics.define("arith.divui", runElementwise<computeQuotient<false>>);
  semantics.define("arith.ceildivsi",
                   runElementwise<computeQuotient<true, UP>>);
  semantics.define("arith.ceildivui",
                   runElementwise<computeQuotient<false, UP>>);
  semantics.define("arith.floordivsi",
                   runElementwise<computeQuotient<true, DOWN>>);
  semantics.define("arith.remsi", runElementwise<computeRemainder<true>>);
  semantics.define("arith.remui", runElementwise<computeRemainder<false>>);
  semantics.define(
      "arith.andi", runElementwise<[](const KernelContext &context) {
        return context.makeInteger(context.getBits(0) & context.getBits(1));
      }>);
  semantics.define(
      "arith.ori", runElementwise<[](const KernelContext &context) {
        return context.makeInteger(context.getBits(0) | context.getBits(1));
      }>);
  semantics.define(
      "arith.xori", runElementwise<[](const KernelContext &context) {
        return context.makeInteger(context.getBits(0) ^ context.getBits(1));
      }>);
  semantics.define("arith.shli", runElementwise<shiftLeft>);
  semantics.define("arith.shrsi", runElementwise<shiftRight<true>>);
  semantics.define("arith.shrui", runElementwise<shiftRight<false>>);
  semantics.define("arith.minsi",
                   runElementwise<[](const KernelContext &context) {
                     return context.makeInteger(
                         std::min(context.getSigned(0), context.getSigned(1)));
                   }>);
  semantics.define("arith.maxsi",
                   runElementwise<[](const KernelContext &context) {
                     return context.makeInteger(
                         std::max(context.getSigned(0), context.getSigned(1)));
                   }>);
  semantics.define("arith.minui",
                   runElementwise<[](const KernelContext &context) {
                     return context.makeInteger(
                         std::min(context.getBits(0), context.getBits(1)));
                   }>);
  semantics.define("arith.maxui",
                   runElementwise<[](const KernelContext &context) {
                     return context.makeInteger(
                         std::max(context.getBits(0), context.getBits(1)));
                   }>);
  semantics.define("arith.cmpi",
                   runElementwise<[](const KernelContext &context) {
                     return context.makeInteger(arith::applyCmpPredicate(
                         context.step.as<arith::CmpIOp>().getPredicate(),
                         context.getAPInt(0), context.getAPInt(1)));
                   }>);
  semantics.define("arith.addui_extended",
                   runExtended<addIntegers, [](const KernelContext &context) {
                     return context.makeInteger(
                         (context.getAPInt(0) + context.getAPInt(1))
                             .ult(context.getAPInt(0)));
                   }>);
  semantics.define(
      "arith.mulsi_extended",
      runExtended<multiplyIntegers, [](const KernelContext &context) {
        return context.makeInteger(
            llvm::APIntOps::mulhs(context.getAPInt(0), context.getAPInt(1)));
      }>);
  semantics.define(
      "arith.mului_extended",
      runExtended<multiplyIntegers, [](const KernelContext &context) {
        return context.makeInteger(
            llvm::APIntOps::mulhu(context.getAPInt(0), context.getAPInt(1)));
      }>);
}

/// For these ops, computing in double and then rounding to the result type
/// gives the correctly rounded result.
void defineFloatOps(Semantics &semantics) {
  semantics.define(
      "arith.addf", runElementwise<[](const KernelContext &context) {
        return context.makeFloat(context.getDouble(0) + context.getDouble(1));
      }>);
  semantics.define(
      "arith.subf", runElementwise<[](const KernelContext &context) {
        return context.makeFloat(context.getDouble(0) - context.getDouble(1));
      }>);
  semantics.define(
      "arith.mulf", runElementwise<[](const KernelContext &context) {
        return context.makeFloat(context.getDouble(0) * context.getDouble(1));
      }>);
  semantics.define(
      "arith.divf", runElementwise<[](const KernelContext &context) {
        return context.makeFloat(context.getDouble(0) / context.getDouble(1));
      }>);
  semantics.define("arith.remf",
                   runElementwise<[](const KernelContext &context) {
                     return context.makeFloat(
                         std::fmod(context.getDouble(0), context.getDouble(1)));
                   }>);
  semantics.define("arith.negf",
                   runElementwise<[](const KernelContext &context) {
                     return context.makeFloat(-context.getDouble(0));
                   }>);
  semantics.define("arith.maximumf",
                   runElementwise<computeExtremum<llvm::maximum>>);
  semantics.define("arith.minimumf",
                   runElementwise<computeExtremum<llvm::minimum>>);
  semantics.define("arith.maxnumf",
                   runElementwise<computeExtremum<llvm::maxnum>>);
  semantics.define("arith.minnumf",
                   runElementwise<computeExtremum<llvm::minnum>>);
  semantics.define("arith.cmpf",
                   runElementwise<[](const KernelContext &context) {
                     return context.makeInteger(arith::applyCmpPredicate(
                         context.step.as<arith::CmpFOp>().getPredicate(),
                         getAPFloat(context, 0), getAPFloat(context, 1)));
                   }>);
}

void defineCasts(Semantics &semantics) {
  semantics.define("arith.extsi", runElementwise<signExtend>);
  semantics.define("arith.extui", runElementwise<zeroExtend>);
  semantics.define("arith.trunci", runElementwise<truncateInteger>);
  semantics.define("arith.bitcast", runElementCast<zeroExtend>);
  semantics.define("arith.index_cast", runElementCast<signExtend>);
  semantics.define("arith.index_castui", runElementCast<zeroExtend>);
  semantics.define("arith.extf",
                   runElementwise<[](const KernelContext &context) {
                     return context.makeFloat(context.getDouble(0));
                   }>);
  semantics.define("arith.truncf", runElementwise<truncateFloat>);
  semantics.define("arith.sitofp", runElementwise<convertIntegerToFloat<true>>);
  semantics.define("arith.uitofp",
                   runElementwise<convertIntegerToFloat<false>>);
  semantics.define("arith.fptosi", runElementwise<convertFloatToInteger<true>>);
  semantics.define("arith.fptoui",
                   runElementwise<convertFloatToInteger<false>>);
}

} // namespace

void defineArith(Semantics &semantics) {
  semantics.define("arith.constant", runConstant);
  semantics.define("arith.select", runSelect);
  semantics.define("ub.poison", runPoison);
  defineIntegerOps(semantics);
  defineFloatOps(semantics);
  defineCasts(semantics);
}

} // namespace bufsmith
