// Rewrites that make simple reads and writes use a tensor directly.

#include "generators/FunctionEdits.h"
#include "reducers/Boilerplate.h"
#include "reducers/SimpleOpBuilder.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace bufsmith {

/// Makes the users of `oldValue` use `tensor`, which may have another shape,
/// and erases the op that defines `oldValue`.
static bool redirectUse(Candidate &candidate, Value oldValue, Value tensor,
                        int position) {
  while (!oldValue.use_empty()) {
    OpOperand &use = *oldValue.use_begin();
    Operation *user = use.getOwner();
    SimpleOpBuilder simpleOps(candidate, user);
    Value replacement;
    if (auto returnOp = dyn_cast<func::ReturnOp>(user)) {
      use.set(tensor);
      updateSignature(returnOp);
      continue;
    }
    if (isa<tensor::ExtractOp>(user))
      replacement = simpleOps.buildRead(tensor, position);
    else if (isa<tensor::InsertOp>(user))
      replacement =
          simpleOps.buildInsert(user->getOperand(0), tensor, position);
    else if (isa<linalg::FillOp>(user))
      replacement = simpleOps.buildFill(user->getOperand(0), tensor);
    else if (isa<tensor::CastOp>(user))
      replacement = tensor;
    else
      return false;
    if (!(replacement.getType() == user->getResult(0).getType()
              ? Candidate::replaceOp(user, replacement)
              : redirectUse(candidate, user->getResult(0), replacement,
                            position)))
      return false;
  }
  oldValue.getDefiningOp()->erase();
  return true;
}

/// Replaces a slice, cast or reshape by its source, since a bug rarely depends
/// on it.
const Rewrite kBypassView{
    "bypass-view",
    [](const TestCase &, Operation *op) {
      bool applies = op->getNumResults() == 1 && op->getNumOperands() > 0 &&
                     !isBoilerplateOp(op) &&
                     isa<TensorType>(op->getResult(0).getType()) &&
                     isa<RankedTensorType>(op->getOperand(0).getType());
      return applies ? SimpleOpBuilder::kPositionCount : 0;
    },
    [](Candidate &candidate, Operation *op, int alternative) {
      return redirectUse(candidate, op->getResult(0), op->getOperand(0),
                         alternative);
    }};

/// An op that only keeps a tensor live, or only writes to it, is replaced by
/// returning the tensor or by filling it.
const Rewrite kMakeSimpleUse{
    "make-plain-use",
    [](const TestCase &, Operation *op) {
      return !isBoilerplateOp(op) && op->getNumSuccessors() == 0 &&
                     op->getParentOfType<func::FuncOp>()
                 ? 2 * static_cast<int>(op->getNumOperands())
                 : 0;
    },
    [](Candidate &candidate, Operation *op, int alternative) {
      Value tensor = op->getOperand(alternative / 2);
      auto returnOp = dyn_cast<func::ReturnOp>(
          op->getParentOfType<func::FuncOp>().back().back());
      if (!isa<RankedTensorType>(tensor.getType()) || !returnOp)
        return false;
      if (alternative % 2 == 0) {
        returnOp.getOperandsMutable().append(tensor);
        updateSignature(returnOp);
      } else if (Value scalar = candidate.makeFreshScalar(
                     getElementTypeOrSelf(tensor), op)) {
        Operation *fill = SimpleOpBuilder(candidate, op)
                              .buildFill(scalar, tensor)
                              .getDefiningOp();
        candidate.keepUnused(fill);
      }
      for (Operation *user :
           SetVector<Operation *>(op->user_begin(), op->user_end()))
        if (user->use_empty() && !user->hasTrait<OpTrait::IsTerminator>())
          user->erase();
      return Candidate::replaceOp(op, {});
    }};

} // namespace bufsmith
