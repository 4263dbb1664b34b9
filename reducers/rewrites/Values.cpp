// Rewrites that remove an op by replacing its results with other values.

#include "reducers/Rewrite.h"

#include "mlir/IR/Iterators.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace bufsmith {

static bool isRemovable(Operation *op) {
  return op->getParentOfType<FunctionOpInterface>() &&
         !op->hasTrait<OpTrait::IsTerminator>() && countsTowardsSize(op);
}

/// Returns an operand that can replace `result`, preferably its destination, or
/// null.
static Value findForwardableOperand(Candidate &candidate, OpResult result) {
  Operation *op = result.getOwner();
  if (auto dpsOp = dyn_cast<DestinationStyleOpInterface>(op))
    return dpsOp.getTiedOpOperand(result)->get();
  if (!isa<TensorType, BaseMemRefType>(result.getType()))
    return nullptr;
  for (Value operand : llvm::reverse(op->getOperands()))
    if (operand.getType() == result.getType() &&
        candidate.getSizes(operand) == candidate.getSizes(result))
      return operand;
  return nullptr;
}

static bool eraseAndReplace(Candidate &candidate, Operation *op,
                            bool forwardOperands) {
  SmallVector<Value> values(op->getNumResults());
  for (auto [value, result] : llvm::zip(values, op->getResults())) {
    if (result.use_empty())
      continue;
    if (forwardOperands)
      value = findForwardableOperand(candidate, result);
    if (!value)
      value = candidate.makeReplacement(result, op);
  }
  return Candidate::replaceOp(op, values);
}

/// Returns the removable ops of `module` in post-order.
static SmallVector<Operation *> getRemovableOps(Operation *module) {
  SmallVector<Operation *> ops;
  module->walk([&](Operation *op) {
    if (isRemovable(op))
      ops.push_back(op);
  });
  return ops;
}

/// Erases a range of ops: each half, then each quarter, and so on down to
/// `kMinRangeSize` ops.
const Rewrite kEraseRange{
    "erase-range",
    [](const TestCase &, Operation *op) {
      constexpr size_t kMinRangeSize = 3;
      return op->getParentOp()
                 ? 0
                 : std::max(0, (2 * static_cast<int>(llvm::bit_floor(
                                        getRemovableOps(op).size() /
                                        kMinRangeSize))) -
                                   2);
    },
    [](Candidate &candidate, Operation *module, int alternative) {
      SmallVector<Operation *> ops = getRemovableOps(module);
      size_t rangeCount = llvm::bit_floor(static_cast<size_t>(alternative) + 2);
      size_t rangeIndex = (2 * rangeCount) - 1 - (alternative + 2);
      size_t begin = ops.size() * rangeIndex / rangeCount;
      SmallPtrSet<Operation *, 32> range(
          ops.begin() + begin,
          ops.begin() + (ops.size() * (rangeIndex + 1) / rangeCount));
      // Erase users first, so that their operands need no replacements.
      module->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
        if (range.erase(op))
          eraseAndReplace(candidate, op, true);
      });
      return true;
    }};

const Rewrite kEraseOp{
    "erase-op",
    [](const TestCase &, Operation *op) {
      return isRemovable(op) ? (op->use_empty() ? 1 : 2) : 0;
    },
    [](Candidate &candidate, Operation *op, int alternative) {
      return eraseAndReplace(candidate, op, alternative == 0);
    }};

const Rewrite kForwardOperand{
    "forward-operand",
    [](const TestCase &, Operation *op) {
      return isRemovable(op) && op->getNumResults() == 1 && !op->use_empty()
                 ? static_cast<int>(std::min(op->getNumOperands(), 4U))
                 : 0;
    },
    [](Candidate &, Operation *op, int alternative) {
      return Candidate::replaceOp(
          op, Candidate::convertValue(op->getOperand(alternative),
                                      op->getResult(0).getType(), op));
    }};

/// Replaces a tensor result by a constant of its recorded data.
const Rewrite kReplaceByConstant{
    "replace-by-constant",
    [](const TestCase &, Operation *op) -> int {
      return isRemovable(op) && op->getNumResults() == 1 && !op->use_empty() &&
             isa<TensorType>(op->getResult(0).getType());
    },
    [](Candidate &candidate, Operation *op, int) {
      return Candidate::replaceOp(op,
                                  candidate.makeConstant(op->getResult(0), op));
    }};

/// Returns the tensors of `type` that are in scope at `op`, nearest first.
static SmallVector<Value> getEarlierTensors(Operation *op, Type type) {
  SmallVector<Value> values;
  auto appendMatching = [&](ValueRange range) {
    llvm::copy_if(range, std::back_inserter(values),
                  [&](Value value) { return value.getType() == type; });
  };
  for (; !isa<FunctionOpInterface>(op); op = op->getParentOp()) {
    for (Operation *other = op->getPrevNode(); other;
         other = other->getPrevNode())
      appendMatching(other->getResults());
    appendMatching(op->getBlock()->getArguments());
    if (!op->getBlock()->isEntryBlock())
      appendMatching(op->getParentRegion()->getArguments());
  }
  return values;
}

constexpr int kAlternativesPerOperand = 4;

/// Replaces an operand by a constant or another tensor, so that fewer values
/// are needed.
const Rewrite kReplaceOperand{
    "replace-operand",
    [](const TestCase &, Operation *op) {
      return op->getParentOfType<FunctionOpInterface>()
                 ? kAlternativesPerOperand *
                       static_cast<int>(op->getNumOperands())
                 : 0;
    },
    [](Candidate &candidate, Operation *op, int alternative) {
      OpOperand &use = op->getOpOperand(alternative / kAlternativesPerOperand);
      Value old = use.get();
      size_t choice = alternative % kAlternativesPerOperand;
      Value value;
      if (isa<TensorType>(old.getType())) {
        SmallVector<Value> others = getEarlierTensors(op, old.getType());
        llvm::erase(others, old);
        value = choice < others.size() ? others[choice] : Value();
      } else if (choice == 0 && !matchPattern(old, m_Constant())) {
        value = candidate.makeConstant(old, op);
      } else if (choice == 1 && old.getType().isIndex()) {
        value = candidate.makeFreshScalar(old.getType(), op);
      }
      if (value)
        use.set(value);
      return bool(value);
    }};

} // namespace bufsmith
