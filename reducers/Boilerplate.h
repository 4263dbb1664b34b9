// The ops that a reduction prefers to all others.

#ifndef BUFSMITH_REDUCERS_BOILERPLATE_H
#define BUFSMITH_REDUCERS_BOILERPLATE_H

#include "mlir/IR/Operation.h"

namespace bufsmith {

/// Returns whether `op` is one that any small program needs, and so does not
/// characterize a bug.
bool isBoilerplateOp(mlir::Operation *op);

} // namespace bufsmith

#endif // BUFSMITH_REDUCERS_BOILERPLATE_H
