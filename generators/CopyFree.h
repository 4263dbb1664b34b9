// Recognises programs whose structure guarantees that they need no allocation
// and no copy.

#ifndef BUFSMITH_GENERATORS_COPYFREE_H
#define BUFSMITH_GENERATORS_COPYFREE_H

#include "mlir/IR/BuiltinOps.h"

namespace bufsmith {

/// Marks a module that must bufferize without a copy.
inline constexpr llvm::StringLiteral kCopyFreeAttr = "bufsmith.copy_free";

/// Whether `module` has `kCopyFreeAttr` and consists of destination-passing
/// chains: each starts at an argument, and each of its tensors has one use, as
/// the destination of the next op or as a tile that is reinserted at the same
/// position. Checking the structure prevents a reduction from invalidating the
/// attribute.
bool mustBeCopyFree(mlir::ModuleOp module);

} // namespace bufsmith

#endif // BUFSMITH_GENERATORS_COPYFREE_H
