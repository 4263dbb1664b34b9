// Builders of buffer views, and the reassociations that tensor reshapes share
// with them.

#ifndef BUFSMITH_GENERATORS_OPS_VIEWS_H
#define BUFSMITH_GENERATORS_OPS_VIEWS_H

#include "generators/ProgramBuilder.h"

namespace bufsmith {

/// Returns a random view of `buffer`, or `buffer` itself. The view is in no
/// pool, and no two of its elements share an address.
Shaped drawView(ProgramBuilder &b, const Shaped &buffer);

void addViewOps(OpTable &table);

/// How `collapse_shape` or `expand_shape` groups the dimensions.
struct Reassociation {
  llvm::SmallVector<llvm::SmallVector<int64_t, 2>> groups;
  /// The result's runtime sizes, and the sizes in its type.
  Dims shape, typeShape;
  /// The output shape operands of an expansion.
  llvm::SmallVector<mlir::OpFoldResult> sizes;
};

/// `source` may be a tensor or a buffer. These return `std::nullopt` if they
/// draw no change of rank (Reshapes.cpp).
std::optional<Reassociation> drawCollapse(ProgramBuilder &b,
                                          const Shaped &source);
std::optional<Reassociation> drawExpansion(ProgramBuilder &b,
                                           const Shaped &source);

} // namespace bufsmith

#endif // BUFSMITH_GENERATORS_OPS_VIEWS_H
