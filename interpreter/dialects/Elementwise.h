// Lifts a function of scalars to an op on scalars, vectors and tensors.

#ifndef BUFSMITH_INTERPRETER_DIALECTS_ELEMENTWISE_H
#define BUFSMITH_INTERPRETER_DIALECTS_ELEMENTWISE_H

#include "interpreter/Machine.h"

namespace bufsmith {

/// The operands and scalar formats of one application of a kernel.
struct KernelContext {
  Step &step;
  const ScalarFormat &in;
  const ScalarFormat &out;
  std::array<Cell, 3> cells;

  uint64_t getBits(unsigned i) const { return cells[i].bits; }
  int64_t getSigned(unsigned i) const { return in.toSigned(cells[i].bits); }
  llvm::APInt getAPInt(unsigned i) const { return {in.width, cells[i].bits}; }
  double getDouble(unsigned i) const { return in.toDouble(cells[i].bits); }

  Cell makeInteger(uint64_t value) const {
    return Cell::of(out.truncate(value));
  }
  Cell makeInteger(const llvm::APInt &value) const {
    return makeInteger(value.getZExtValue());
  }
  Cell makeFloat(double value) const { return Cell::of(out.fromDouble(value)); }
};

using Kernel = Cell (*)(const KernelContext &);

class FloatRanges;
/// Null except during `FloatRanges::track`.
inline FloatRanges *activeFloatRanges = nullptr;

Cell applyKernelToRanges(Kernel kernel, const KernelContext &context,
                         unsigned arity);

/// A cheap test that returns true for every NaN and infinity, and for some
/// finite values.
inline bool mayBeNonFinite(uint64_t bits, const ScalarFormat &format) {
  if (!format.floating)
    return false;
  // The five bits after the sign are in the exponent of these formats.
  return format.width < 16 || ((bits >> (format.width - 6)) & 31) == 31;
}

/// Returns true if an operand or `result` is a value that the op's nnan or ninf
/// flag forbids.
bool violatesFastMathFlags(const KernelContext &context, unsigned arity,
                           const Cell &result);

/// Runs `kernel` and gives the result the worst state of the operands.
inline Cell applyKernel(Kernel kernel, const KernelContext &context,
                        unsigned arity) {
  if (activeFloatRanges) [[unlikely]]
    return applyKernelToRanges(kernel, context, arity);
  Cell result = kernel(context);
  State worstState = State::Specified;
  bool needsFastMathCheck = mayBeNonFinite(result.bits, context.out);
  for (unsigned i = 0; i < arity; ++i) {
    worstState = std::max<State>(worstState, context.cells[i].state);
    needsFastMathCheck |= mayBeNonFinite(context.getBits(i), context.in);
  }
  if (worstState != State::Specified)
    result.state = worstState;
  else if (needsFastMathCheck && violatesFastMathFlags(context, arity, result))
    return Cell::poison();
  return result;
}

/// Sets result `resultIndex`, calling `compute` on the corresponding operand
/// elements for each of its elements.
void mapElements(Step &step,
                 llvm::function_ref<Datum(llvm::ArrayRef<Datum>)> compute,
                 unsigned resultIndex = 0);

void runKernelOnElements(Step &step, Kernel kernel, unsigned resultIndex = 0);

/// The values that a scalar takes in consecutive iterations.
struct Column {
  const Cell *cells = nullptr;
  int64_t stride = 0;

  const Cell &operator[](int64_t lane) const { return cells[lane * stride]; }
};

/// The operands and results of one op in consecutive iterations.
struct Row {
  /// An operand that the op does not have is a specified zero.
  std::array<Column, 3> operands;
  llvm::MutableArrayRef<Cell> results;
  /// Set by an op that has computed all of `results`.
  bool isComputed = false;
};

template <auto kernel>
void runKernelOnRow(Step &step) {
  Row row = *step.row;
  KernelContext context{step, step.operandType(0).format,
                        step.resultType().format};
  for (int64_t lane = 0; lane < std::ssize(row.results); ++lane) {
    context.cells = {row.operands[0][lane], row.operands[1][lane],
                     row.operands[2][lane]};
    row.results[lane] = applyKernel(kernel, context, context.cells.size());
  }
  step.row->isComputed = true;
}

/// Executes an elementwise op. `kernel` must be convertible to `Kernel`.
template <auto kernel>
void runElementwise(Step &step) {
  const TypeInfo &type = step.resultType();
  if (type.kind != TypeInfo::Scalar)
    return runKernelOnElements(step, kernel);
  if (step.row)
    return runKernelOnRow<kernel>(step);
  KernelContext context{step, step.operandType(0).format, type.format};
  for (unsigned i = 0; i < step.numOperands(); ++i)
    context.cells[i] = step.operand(i).cell;
  step.set(applyKernel(kernel, context, step.numOperands()));
}

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_DIALECTS_ELEMENTWISE_H
