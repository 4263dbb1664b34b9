// Hashes that describe a program, and the decisions that a bufferizer made on
// it. They are the same in every process, and need only the target's output.

#ifndef BUFSMITH_FUZZ_FEEDBACK_FEATURES_H
#define BUFSMITH_FUZZ_FEEDBACK_FEATURES_H

#include "ir/TestCase.h"

namespace bufsmith {

constexpr uint32_t kNumFeatures = 1 << 20;
using Hashes = llvm::SmallVector<uint32_t, 0>;

/// Returns the features of `source`: which op wrote to which kind of alias,
/// inside which region, whether in place, and which op read it later. The
/// in-place decision is inferred from `output`, where a new buffer has the
/// location of the op that it was allocated for.
Hashes findFeatures(mlir::ModuleOp source, mlir::ModuleOp output);

/// Returns the traits of `program`: each op paired with its operands'
/// producers, its region, its kinds of type, and each pass and option. Traits
/// are known before compilation.
Hashes findTraits(const TestCase &program);

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_FEEDBACK_FEATURES_H
