#include "generators/twins/Twins.h"

#include "generators/Generator.h"
#include "generators/twins/TwinRewrites.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;

namespace bufsmith {

/// Returns the rewrite and operand that the `kTwinAttr` of `op` names, or nulls
/// if it is malformed.
static std::pair<const TwinRewrite *, OpOperand *> readMark(Operation *op) {
  auto mark = op->getAttrOfType<DictionaryAttr>(kTwinAttr);
  auto name = mark ? mark.getAs<StringAttr>("rewrite") : nullptr;
  auto operand = mark ? mark.getAs<IntegerAttr>("operand") : nullptr;
  if (name && operand && operand.getValue().ult(op->getNumOperands()))
    for (const TwinRewrite &rewrite : getTwinRewrites())
      if (rewrite.name == name.getValue())
        return {&rewrite, &op->getOpOperand(operand.getValue().getZExtValue())};
  return {};
}

static Operation *findMarkedOp(ModuleOp module) {
  Operation *marked = nullptr;
  module.walk([&](Operation *op) {
    if (op->getDiscardableAttr(kTwinAttr))
      marked = op;
  });
  return marked;
}

/// Describes the role of `use`, which determines how One-Shot analysis treats
/// it.
static std::string describeSite(OpOperand &use) {
  Operation *op = use.getOwner();
  auto dpsOp = dyn_cast<DestinationStyleOpInterface>(op);
  StringRef role = "an input";
  if (!isa<TensorType>(use.get().getType()))
    return "at a size or offset";
  if (isa<LoopLikeOpInterface>(op))
    role = "a loop's initial value";
  else if (op->hasTrait<OpTrait::IsTerminator>())
    role = "a value that leaves a block";
  else if (dpsOp && dpsOp.isDpsInit(&use))
    role = "a destination";
  // The analysis has separate rules for parallel loops.
  bool isParallel = op->getParentWithTrait<OpTrait::HasParallelRegion>();
  return ("at " + role + (isParallel ? " in a parallel loop" : "")).str();
}

void markTwin(ModuleOp module, Random &random) {
  int totalWeight = 0;
  for (const TwinRewrite &rewrite : getTwinRewrites())
    totalWeight += rewrite.weight;
  const TwinRewrite *rewrite = getTwinRewrites().begin();
  for (int64_t drawn = random.range(0, totalWeight - 1);
       drawn >= rewrite->weight;)
    drawn -= rewrite++->weight;

  SmallVector<OpOperand *> uses;
  module.walk([&](Operation *op) {
    for (OpOperand &use : op->getOpOperands())
      if (rewrite->appliesTo(use) && op->getParentOfType<func::FuncOp>())
        uses.push_back(&use);
  });
  if (uses.empty())
    return;
  // Prefer destinations and operands inside regions: they are rarer, and more
  // analysis rules apply to them.
  auto computePriority = [](OpOperand *use) {
    auto dpsOp = dyn_cast<DestinationStyleOpInterface>(use->getOwner());
    int depth = 0;
    for (Operation *op = use->getOwner(); !isa<func::FuncOp>(op->getParentOp());
         op = op->getParentOp())
      ++depth;
    return (dpsOp && dpsOp.isDpsInit(use) ? 1 : 0) + std::min(depth, 2) +
           (isa<BlockArgument>(use->get()) ? 1 : 0);
  };
  OpOperand *use = random.pick(uses);
  for (int64_t draws = random.range(0, 8); draws > 0; --draws)
    if (OpOperand *other = random.pick(uses);
        computePriority(other) > computePriority(use))
      use = other;
  Builder builder(module);
  use->getOwner()->setDiscardableAttr(
      kTwinAttr,
      builder.getDictionaryAttr(
          {{"rewrite", builder.getStringAttr(rewrite->name)},
           {"operand", builder.getI64IntegerAttr(use->getOperandNumber())}}));
}

LogicalResult verifyTwinMarks(ModuleOp module) {
  Operation *marked = findMarkedOp(module);
  if (marked && !readMark(marked).first)
    return marked->emitError()
           << kTwinAttr << " must name a known rewrite and an operand";
  return success();
}

static size_t countSlices(ModuleOp module) {
  size_t count = 0;
  module.walk([&](tensor::ExtractSliceOp) { ++count; });
  return count;
}

Twin makeTwin(ModuleOp module) {
  if (!findMarkedOp(module))
    return {};
  OwningOpRef<ModuleOp> copy = module.clone();
  Operation *marked = findMarkedOp(*copy);
  auto [rewrite, use] = readMark(marked);
  if (!rewrite || !rewrite->appliesTo(*use))
    return {};
  marked->removeDiscardableAttr(kTwinAttr);
  Twin twin{std::move(copy), rewrite->description.str(), describeSite(*use),
            marked->getLoc(), rewrite->keepsAllocations};
  loadGeneratedDialects(*module.getContext());
  ImplicitLocOpBuilder builder(marked->getLoc(), marked);
  Operation *consumer = marked->hasTrait<OpTrait::IsTerminator>()
                            ? marked->getParentOp()
                            : marked;
  twin.feedsUnusedResult =
      llvm::any_of(consumer->getResults(), [](Value result) {
        return isa<TensorType>(result.getType()) && result.use_empty();
      });
  size_t sliceCount = countSlices(*twin.module);
  rewrite->apply(builder, *use);
  twin.changesEquivalence = countSlices(*twin.module) != sliceCount;
  return twin;
}

Twin findTwin(const TestCase &program) {
  if (!program.twin)
    return makeTwin(*program.module);
  return {.module = program.twin.get().clone(),
          .rewrite = "the given twin",
          .keepsAllocations = true};
}

OwningOpRef<ModuleOp> cloneWithoutTwinMark(ModuleOp module) {
  OwningOpRef<ModuleOp> copy = module.clone();
  if (Operation *marked = findMarkedOp(*copy))
    marked->removeDiscardableAttr(kTwinAttr);
  return copy;
}

} // namespace bufsmith
