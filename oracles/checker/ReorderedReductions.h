// Finds the reductions that a transform schedule requests to reorder.

#ifndef BUFSMITH_ORACLES_CHECKER_REORDEREDREDUCTIONS_H
#define BUFSMITH_ORACLES_CHECKER_REORDEREDREDUCTIONS_H

#include "ir/Pipeline.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseSet.h"

namespace bufsmith {

/// Returns the accumulating ops of the reductions in `module` that its
/// schedule, or a library that `passes` preload, may reorder.
llvm::DenseSet<mlir::Operation *> findReorderedOps(mlir::Operation *module,
                                                   Passes passes);

} // namespace bufsmith

#endif // BUFSMITH_ORACLES_CHECKER_REORDEREDREDUCTIONS_H
