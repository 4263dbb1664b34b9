// A conservative static analysis of where the elements that an op computes
// flow.

#ifndef BUFSMITH_INTERPRETER_DATADEPENDENCE_H
#define BUFSMITH_INTERPRETER_DATADEPENDENCE_H

#include "interpreter/Program.h"

namespace bufsmith {

/// Returns true if the value of one operand of the elementwise `op` can hide
/// that of another, or an error in itself, as in a comparison or a maximum.
bool mayMaskValues(mlir::Operation *op);

/// Returns true if an element that the destination-style `op` writes may reach
/// a branch condition, an index, a size or a mask in `program`, or an op that
/// may mask values outside the body of a linalg op.
bool maySteerControlFlow(Program &program, mlir::Operation *op);

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_DATADEPENDENCE_H
