// The constraints that a function's ops put on its dynamic sizes and integer
// arguments. They are incomplete, so a solution is only a candidate input.

#ifndef BUFSMITH_IR_SIZECONSTRAINTS_H
#define BUFSMITH_IR_SIZECONSTRAINTS_H

#include "interpreter/Types.h"
#include "support/Random.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/AffineExpr.h"

namespace bufsmith {

/// Requires `expr >= 0`, or `expr == 0` with `isEquality`.
struct SizeConstraint {
  mlir::AffineExpr expr;
  bool isEquality = false;
};

/// The symbols of the constraints are indices into `variables`.
struct SizeConstraints {
  struct Variable {
    unsigned argument = 0;
    /// The dimension of the argument, or `std::nullopt` for an integer's value.
    std::optional<unsigned> dimension;
  };

  llvm::SmallVector<Variable> variables;
  llvm::SmallVector<SizeConstraint> constraints;
};

/// Returns the rank with which to pass the unranked `argument`: the one that it
/// is cast to, if there is one.
std::optional<int64_t> inferRank(mlir::Value argument);

/// Derives the constraints under which the ops of `function` and its callees
/// are in bounds, agree on shapes, and have slices and loops that are not
/// empty.
SizeConstraints
collectSizeConstraints(mlir::func::FuncOp function,
                       mlir::SymbolTableCollection &symbolTables);

/// Changes `values`, which has an entry for each variable, to violate as few of
/// the constraints as a local search can. Values that violate none are kept.
void solveSizeConstraints(const SizeConstraints &system, Dims &values,
                          Random &random);

} // namespace bufsmith

#endif // BUFSMITH_IR_SIZECONSTRAINTS_H
