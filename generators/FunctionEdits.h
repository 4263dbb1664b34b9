// Utilities that keep a function signature and its call sites consistent.

#ifndef BUFSMITH_GENERATORS_FUNCTIONEDITS_H
#define BUFSMITH_GENERATORS_FUNCTIONEDITS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace bufsmith {

inline llvm::SmallVector<mlir::func::CallOp>
findCalls(mlir::func::FuncOp function) {
  llvm::SmallVector<mlir::func::CallOp> calls;
  function->getParentOp()->walk([&](mlir::func::CallOp call) {
    if (call.getCallee() == function.getName())
      calls.push_back(call);
  });
  return calls;
}

/// Sets the type of the function that contains `returnOp` from its entry
/// block's arguments and the operands of `returnOp`.
inline void updateSignature(mlir::func::ReturnOp returnOp) {
  mlir::func::FuncOp function = returnOp.getParentOp();
  function.setType(mlir::FunctionType::get(returnOp.getContext(),
                                           function.front().getArgumentTypes(),
                                           returnOp.getOperandTypes()));
}

} // namespace bufsmith

#endif // BUFSMITH_GENERATORS_FUNCTIONEDITS_H
