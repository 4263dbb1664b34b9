// The scalar functions of reductions, contractions and atomic updates.

#ifndef BUFSMITH_INTERPRETER_DIALECTS_COMBINING_H
#define BUFSMITH_INTERPRETER_DIALECTS_COMBINING_H

#include "interpreter/dialects/Elementwise.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace bufsmith {

/// Returns `lhs` combined with `rhs`. `assign` returns `rhs`.
Cell combineCells(Step &step, mlir::arith::AtomicRMWKind kind,
                  const ScalarFormat &format, const Cell &lhs, const Cell &rhs);

Cell computeFusedMultiplyAdd(const KernelContext &context);

/// Returns the result of a reduction over no elements.
Cell getIdentityCell(mlir::arith::AtomicRMWKind kind,
                     const ScalarFormat &format);

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_DIALECTS_COMBINING_H
