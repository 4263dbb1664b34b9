// Predicates on ops, shared by the generator, the reducer and the oracles.

#ifndef BUFSMITH_IR_QUERIES_H
#define BUFSMITH_IR_QUERIES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace bufsmith {

/// Returns true if `matches` holds for `root` or for an op nested in it.
inline bool containsOp(mlir::Operation *root,
                       llvm::function_ref<bool(mlir::Operation *)> matches) {
  return root
      ->walk([&](mlir::Operation *op) {
        return mlir::WalkResult(llvm::failure(matches(op)));
      })
      .wasInterrupted();
}

inline bool isRecursiveCall(mlir::Operation *op) {
  auto call = llvm::dyn_cast<mlir::func::CallOp>(op);
  auto caller = call ? op->getParentOfType<mlir::func::FuncOp>() : nullptr;
  return caller && caller.getName() == call.getCallee();
}

/// Returns true if `op` is a named linalg op, whose body is not printed and
/// counts as part of the op.
inline bool hasImplicitBody(mlir::Operation *op) {
  using namespace mlir::linalg;
  return llvm::isa<LinalgOp>(op) && !llvm::isa<GenericOp, MapOp, ReduceOp>(op);
}

} // namespace bufsmith

#endif // BUFSMITH_IR_QUERIES_H
