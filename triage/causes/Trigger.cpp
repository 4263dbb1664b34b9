#include "triage/causes/Trigger.h"

#include "reducers/Boilerplate.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/ADT/StringSet.h"

#include <set>

using namespace mlir;

namespace bufsmith {

Specificity getSpecificity(Operation *op) {
  static const llvm::StringSet<> viewNames{
      "tensor.cast",           "tensor.collapse_shape", "tensor.expand_shape",
      "tensor.extract_slice",  "tensor.reshape",        "memref.cast",
      "memref.collapse_shape", "memref.expand_shape",   "memref.subview"};
  StringRef name = op->getName().getStringRef();
  if (op->getNumSuccessors() > 0 || isa<RegionBranchOpInterface>(op))
    return Specificity::ControlFlow;
  if (isa<CallOpInterface>(op))
    return Specificity::Call;
  if (viewNames.contains(name))
    return Specificity::View;
  if (isa<linalg::IndexOp>(op))
    return Specificity::Other;
  // The passes see no more of a linalg op than what it reads and writes.
  return isBoilerplateOp(op) || isa<linalg::LinalgOp>(op)
             ? Specificity::Boilerplate
             : Specificity::Other;
}

/// Stands for any branch, and for any op with regions beside one.
constexpr const char *kSeveralBlocks = "several blocks";

static StringRef getTriggerName(Operation *op) {
  return op->getNumSuccessors() > 0 ? kSeveralBlocks
                                    : op->getName().getStringRef();
}

bool hasOptions(Passes passes, StringRef pass, const Names &options) {
  return llvm::any_of(passes, [&](const PassCall &call) {
    return call.name == pass &&
           llvm::all_of(options, [&](const std::string &option) {
             return llvm::is_contained(call.options, option);
           });
  });
}

bool Trigger::isPresentIn(const TestCase &testCase, StringRef pass) const {
  std::set<StringRef> missingOps(ops.begin(), ops.end());
  testCase.module.get().walk(
      [&](Operation *op) { missingOps.erase(getTriggerName(op)); });
  return missingOps.empty() && hasOptions(testCase.pipeline, pass, options);
}

Trigger findTrigger(const TestCase &reduced, StringRef pass) {
  // Control flow often only keeps a rare op from being optimised away.
  auto getRank = [](Operation *op) {
    Specificity specificity = getSpecificity(op);
    return std::pair(specificity == Specificity::Other, specificity);
  };
  std::pair bestRank(false, Specificity::Boilerplate);
  std::set<std::string> ops;
  reduced.module.get().walk([&](Operation *op) {
    if (getRank(op) > bestRank) {
      bestRank = getRank(op);
      ops.clear();
    }
    if (getRank(op) == bestRank &&
        (countsTowardsSize(op) || op->getNumSuccessors() > 0))
      ops.insert(getTriggerName(op).str());
  });
  if (ops.contains(kSeveralBlocks))
    ops = {kSeveralBlocks};
  Trigger trigger{{ops.begin(), ops.end()}};
  // Function boundaries only decide which ops a reduced program needs.
  if (const PassCall *call = findPass(reduced.pipeline, pass))
    for (const std::string &option : call->options)
      if (!StringRef(option).starts_with(kBoundaries))
        trigger.options.push_back(option);
  llvm::sort(trigger.options);
  return trigger;
}

} // namespace bufsmith
