// Selects the pipeline for a program that names none.

#ifndef BUFSMITH_IR_DEFAULTPIPELINE_H
#define BUFSMITH_IR_DEFAULTPIPELINE_H

#include "ir/TestCase.h"

namespace bufsmith {

/// Sets the pipeline of `testCase` to the default one, after the conversions
/// that its ops need, and without deallocation if it frees buffers itself. A
/// conversion that exists only as a transform op is attached as a schedule.
/// `hasSchedule` says that a user's schedule runs first, which may create pack
/// ops.
void selectDefaultPipeline(TestCase &testCase, bool hasSchedule);

/// Attaches the schedule of the default pipeline to `module` if `passes` run
/// it, so that a printed default pipeline can be given again.
void attachDefaultSchedule(mlir::ModuleOp module, Passes passes);

} // namespace bufsmith

#endif // BUFSMITH_IR_DEFAULTPIPELINE_H
