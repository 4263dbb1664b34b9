// The semantics-preserving rewrites that produce twins. Each applies at one
// operand.

#ifndef BUFSMITH_GENERATORS_TWINS_TWINREWRITES_H
#define BUFSMITH_GENERATORS_TWINS_TWINREWRITES_H

#include "mlir/IR/Builders.h"

namespace bufsmith {

struct TwinRewrite {
  llvm::StringLiteral name;
  llvm::StringLiteral description;
  int weight;
  /// Whether the rewrite changes only how a value is expressed, and not where
  /// or when it is computed.
  bool keepsAllocations;
  bool (*appliesTo)(mlir::OpOperand &use);
  /// The insertion point of `builder` is before the owner of `use`.
  void (*apply)(mlir::ImplicitLocOpBuilder &builder, mlir::OpOperand &use);
};

llvm::ArrayRef<TwinRewrite> getTwinRewrites();

} // namespace bufsmith

#endif // BUFSMITH_GENERATORS_TWINS_TWINREWRITES_H
