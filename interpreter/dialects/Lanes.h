// Access to the lanes of vectors, for the ops of the vector dialect.

#ifndef BUFSMITH_INTERPRETER_DIALECTS_LANES_H
#define BUFSMITH_INTERPRETER_DIALECTS_LANES_H

#include "interpreter/Machine.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace bufsmith {

/// Vectors are always dense, and reading one is not an access to memory.
inline Cell &getLane(const View &vector, llvm::ArrayRef<int64_t> index) {
  return vector.storage->cells[vector.position(index)];
}

/// Sets the op's result to a vector that has `compute(index)` at each index.
template <typename LaneFn>
void fillResult(Step &step, LaneFn compute) {
  ViewRef result = step.makeResult();
  forEachIndex(result->sizes, [&](const Dims &index) {
    if (!step.failed())
      getLane(*result, index) = compute(index);
  });
  step.set(std::move(result));
}

/// Returns the view of `maskOperand`, or else the mask of the enclosing
/// `vector.mask`, or null.
inline const View *getMask(Step &step, mlir::Value maskOperand = {}) {
  if (maskOperand)
    return &step.view(maskOperand);
  return llvm::isa<mlir::vector::MaskOp>(step.op()->getParentOp())
             ? step.machine.mask.get()
             : nullptr;
}

inline bool isEnabled(Step &step, const View *mask,
                      llvm::ArrayRef<int64_t> index) {
  return !mask || step.known(getLane(*mask, index), {}) != 0;
}

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_DIALECTS_LANES_H
