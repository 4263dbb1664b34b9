// Static checks that a program meets the requirements of a pipeline. Generated
// programs meet them by construction.

#ifndef BUFSMITH_GENERATORS_PIPELINEREQUIREMENTS_H
#define BUFSMITH_GENERATORS_PIPELINEREQUIREMENTS_H

#include "generators/Generator.h"
#include "ir/PassProperties.h"

namespace bufsmith {

/// Returns the constraints that `pipeline` imposes on a program. `deallocators`
/// names the user's deallocation passes. Some constraints are random, so that
/// rare combinations are still tested.
Constraints deriveConstraints(Passes pipeline,
                              llvm::ArrayRef<std::string> deallocators,
                              const WorkaroundSet &obsoleteWorkarounds,
                              Random &random);

/// Whether `module` meets `constraints`, so that a pipeline with those
/// constraints must compile it correctly.
bool satisfiesConstraints(mlir::ModuleOp module,
                          const Constraints &constraints);

/// Whether a `to_buffer` result in `function` is used after the loads and
/// stores that immediately follow it. One-Shot analysis does not track that
/// buffer, so no tensor write may be added while it is live.
bool hasLongLivedToBuffer(mlir::Operation *function);

/// Whether every buffer of `module` may be read and written for as long as it
/// is in scope.
bool hasOnlyUnrestrictedBuffers(mlir::ModuleOp module);

} // namespace bufsmith

#endif // BUFSMITH_GENERATORS_PIPELINEREQUIREMENTS_H
