#include "interpreter/dialects/Combining.h"

#include "interpreter/Data.h"

#include <cmath>

using namespace mlir;
using arith::AtomicRMWKind;

namespace bufsmith {
namespace {

template <typename Function>
Cell combineBits(const KernelContext &context) {
  return context.makeInteger(
      Function()(context.getBits(0), context.getBits(1)));
}

template <typename Function>
Cell combineDoubles(const KernelContext &context) {
  return context.makeFloat(
      Function()(context.getDouble(0), context.getDouble(1)));
}

template <const APInt &(*select)(const APInt &, const APInt &)>
Cell selectInteger(const KernelContext &context) {
  return context.makeInteger(select(context.getAPInt(0), context.getAPInt(1)));
}

template <APFloat (*select)(const APFloat &, const APFloat &)>
Cell selectFloat(const KernelContext &context) {
  const llvm::fltSemantics &semantics = *context.in.floating;
  return context.makeInteger(
      select({semantics, context.getAPInt(0)}, {semantics, context.getAPInt(1)})
          .bitcastToAPInt());
}

/// Returns null for `assign`.
Kernel getCombiningKernel(AtomicRMWKind kind) {
  switch (kind) {
  case AtomicRMWKind::addf:
    return combineDoubles<std::plus<>>;
  case AtomicRMWKind::mulf:
    return combineDoubles<std::multiplies<>>;
  case AtomicRMWKind::addi:
    return combineBits<std::plus<>>;
  case AtomicRMWKind::muli:
    return combineBits<std::multiplies<>>;
  case AtomicRMWKind::andi:
    return combineBits<std::bit_and<>>;
  case AtomicRMWKind::ori:
    return combineBits<std::bit_or<>>;
  case AtomicRMWKind::xori:
    return combineBits<std::bit_xor<>>;
  case AtomicRMWKind::maxs:
    return selectInteger<llvm::APIntOps::smax>;
  case AtomicRMWKind::maxu:
    return selectInteger<llvm::APIntOps::umax>;
  case AtomicRMWKind::mins:
    return selectInteger<llvm::APIntOps::smin>;
  case AtomicRMWKind::minu:
    return selectInteger<llvm::APIntOps::umin>;
  case AtomicRMWKind::maximumf:
    return selectFloat<llvm::maximum>;
  case AtomicRMWKind::minimumf:
    return selectFloat<llvm::minimum>;
  case AtomicRMWKind::maxnumf:
    return selectFloat<llvm::maxnum>;
  case AtomicRMWKind::minnumf:
    return selectFloat<llvm::minnum>;
  case AtomicRMWKind::assign:
    break;
  }
  return nullptr;
}

bool combinesFloats(AtomicRMWKind kind) {
  using enum AtomicRMWKind;
  return llvm::is_contained({addf, mulf, maximumf, minimumf, maxnumf, minnumf},
                            kind);
}

} // namespace

Cell combineCells(Step &step, AtomicRMWKind kind, const ScalarFormat &format,
                  const Cell &lhs, const Cell &rhs) {
  Kernel kernel = getCombiningKernel(kind);
  if (!kernel)
    return rhs;
  if (combinesFloats(kind) != (format.floating != nullptr)) {
    step.fail(Fault::Undefined, "the kind does not apply to the element type");
    return {};
  }
  return applyKernel(kernel, {step, format, format, {lhs, rhs}}, 2);
}

Cell computeFusedMultiplyAdd(const KernelContext &context) {
  // The C library's function rounds once too, and is faster.
  if (context.in.type.isF32())
    return context.makeFloat(
        std::fma(static_cast<float>(context.getDouble(0)),
                 static_cast<float>(context.getDouble(1)),
                 static_cast<float>(context.getDouble(2))));
  auto getOperand = [&](unsigned i) {
    return llvm::APFloat(*context.in.floating, context.getAPInt(i));
  };
  llvm::APFloat value = getOperand(0);
  value.fusedMultiplyAdd(getOperand(1), getOperand(2),
                         llvm::APFloat::rmNearestTiesToEven);
  return context.makeInteger(value.bitcastToAPInt());
}

Cell getIdentityCell(AtomicRMWKind kind, const ScalarFormat &format) {
  if (kind == AtomicRMWKind::assign ||
      combinesFloats(kind) != (format.floating != nullptr))
    return {};
  OpBuilder builder(format.type.getContext());
  Type type =
      format.floating ? format.type : builder.getIntegerType(format.width);
  return getConstantCells(arith::getIdentityValueAttr(kind, type, builder,
                                                      builder.getUnknownLoc()))
      .value_or(std::vector<Cell>(1))
      .front();
}

} // namespace bufsmith
