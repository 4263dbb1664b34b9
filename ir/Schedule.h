// Transform-dialect schedules. A schedule is stored in the module of its test
// case, so that a finding, a seed and an external tool need no second file.

#ifndef BUFSMITH_IR_SCHEDULE_H
#define BUFSMITH_IR_SCHEDULE_H

#include "ir/Pipeline.h"

#include "mlir/IR/BuiltinOps.h"

namespace bufsmith {

inline constexpr llvm::StringLiteral kTransformInterpreter =
    "transform-interpreter";
inline constexpr llvm::StringLiteral kScheduleEntryPoint = "__transform_main";

/// Returns the first `transform.named_sequence` in `module` that has the name
/// `entryPoint`, or null.
mlir::Operation *findSequence(mlir::ModuleOp module,
                              llvm::StringRef entryPoint = kScheduleEntryPoint);

/// Nests a copy of `schedule` in `module`, in place of any schedule that
/// `module` has with the entry point `entryPoint`.
void attachSchedule(mlir::ModuleOp module, mlir::ModuleOp schedule,
                    llvm::StringRef entryPoint = kScheduleEntryPoint);

/// Returns true if the ops that a `transform.structured.match` in `original`
/// selects are the same in `mutant`, by name, order and types.
bool keepsScheduleTargets(mlir::ModuleOp original, mlir::ModuleOp mutant);

/// Makes `pipeline` start with the transform interpreter, unless it already
/// runs that on `kScheduleEntryPoint`.
void addScheduleInterpreter(Pipeline &pipeline);

} // namespace bufsmith

#endif // BUFSMITH_IR_SCHEDULE_H
