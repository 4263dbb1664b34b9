// Removes the ops that cannot affect what a program returns or writes.

#ifndef BUFSMITH_IR_DEADCODE_H
#define BUFSMITH_IR_DEADCODE_H

#include "mlir/IR/BuiltinOps.h"

namespace bufsmith {

/// Erases the ops and calls of `module` that have no effect and no used result.
/// Returns whether there were any.
bool eraseDeadCode(mlir::ModuleOp module);

} // namespace bufsmith

#endif // BUFSMITH_IR_DEADCODE_H
