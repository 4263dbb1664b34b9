// Builds the simplest ops that read and write tensors, as replacements for
// other ops.

#ifndef BUFSMITH_REDUCERS_SIMPLEOPBUILDER_H
#define BUFSMITH_REDUCERS_SIMPLEOPBUILDER_H

#include "reducers/Rewrite.h"

namespace bufsmith {

/// Inserts the ops before `op`.
class SimpleOpBuilder {
public:
  /// A `position` selects the first (0), middle (1) or last (2) element.
  static constexpr int kPositionCount = 3;

  SimpleOpBuilder(Candidate &candidate, mlir::Operation *op)
      : builder(op->getLoc(), op), candidate(candidate), op(op) {}

  mlir::Value buildRead(mlir::Value tensor, int position);
  mlir::Value buildInsert(mlir::Value scalar, mlir::Value tensor, int position);
  mlir::Value buildFill(mlir::Value scalar, mlir::Value tensor);
  mlir::Value buildEmpty(mlir::Value original);
  /// Returns `scalar` plus a new constant, or null unless `scalar` is a number.
  mlir::Value buildIncrement(mlir::Value scalar);

  mlir::ImplicitLocOpBuilder builder;

private:
  llvm::SmallVector<mlir::Value> buildIndices(mlir::Value tensor, int position);

  Candidate &candidate;
  mlir::Operation *op;
};

} // namespace bufsmith

#endif // BUFSMITH_REDUCERS_SIMPLEOPBUILDER_H
