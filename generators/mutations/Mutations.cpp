#include "generators/mutations/Mutations.h"

#include "generators/FunctionEdits.h"
#include "generators/PipelineRequirements.h"
#include "generators/twins/TwinRewrites.h"
#include "ir/Queries.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;

namespace bufsmith {

namespace {

/// Returns a tensor in scope that satisfies `filter`, or null. Prefers one that
/// may alias `insertion.operand`.
const Shaped *pickAlias(InsertionContext &insertion,
                        ProgramBuilder::Filter filter) {
  ProgramBuilder &b = insertion.builder;
  const Shaped *alias = b.pick(b.pools().tensors, [&](const Shaped &tensor) {
    return (tensor.bases & insertion.operand->bases) && filter(tensor);
  });
  return alias && b.chance(80) ? alias : b.pick(b.pools().tensors, filter);
}

bool rewireOperand(Mutant &mutant, OpOperand &site, const SpliceSource &) {
  InsertionContext insertion(mutant, site);
  const Shaped &old = *insertion.operand;
  const Shaped *other = pickAlias(insertion, [&](const Shaped &tensor) {
    return &tensor != &old && tensor.shape == old.shape &&
           tensor.element() == old.element() &&
           (tensor.specified || !old.specified);
  });
  insertion.replaceOperand(
      other ? *other : insertion.builder.tensorOf(old.shape, old.element()));
  return site.get() != old.value;
}

bool insertLateRead(Mutant &mutant, OpOperand &site, const SpliceSource &) {
  InsertionContext insertion(mutant, site);
  const Shaped *old = pickAlias(insertion, [&](const Shaped &tensor) {
    return tensor.specified && tensor.count() > 0 &&
           &tensor != insertion.operand;
  });
  if (!old)
    return false;
  insertion.builder.addScalar(insertion.builder.readElement(*old));
  insertion.observeUnusedValues();
  return true;
}

/// Inserts a write that the owner of `site` either reads or must not observe.
bool insertWrite(Mutant &mutant, OpOperand &site, const SpliceSource &) {
  InsertionContext insertion(mutant, site);
  ProgramBuilder &b = insertion.builder;
  b.budget = 6;
  if (b.chance(40))
    insertion.replaceOperand(b.update(*insertion.operand));
  else
    b.update(*pickAlias(insertion, [](const Shaped &) { return true; }));
  insertion.observeUnusedValues();
  return true;
}

bool insertOps(Mutant &mutant, OpOperand &site, const SpliceSource &) {
  InsertionContext insertion(mutant, site);
  ProgramBuilder &b = insertion.builder;
  b.statements(b.budget = static_cast<int>(b.random.range(2, 14)));
  insertion.observeUnusedValues();
  return true;
}

/// Applies a random twin rewrite of `names` at `site`. Returns false if none
/// applies.
bool applyTwinRewrite(Mutant &mutant, OpOperand &site,
                      SmallVector<StringRef> names) {
  mutant.random.shuffle(names);
  for (StringRef name : names) {
    const TwinRewrite &rewrite =
        *llvm::find_if(getTwinRewrites(), [&](const TwinRewrite &entry) {
          return entry.name == name;
        });
    if (!rewrite.appliesTo(site))
      continue;
    ImplicitLocOpBuilder builder(site.getOwner()->getLoc(), site.getOwner());
    mutant.profile.eraseOp(site.getOwner());
    rewrite.apply(builder, site);
    return true;
  }
  return false;
}

/// Runs the pure region op `op` twice, and keeps its second results. A
/// branch takes its other region the first time.
bool repeatRegionOp(Mutant &mutant, Operation *op) {
  auto hasInitialValue = [&](Value result) {
    return isa<RankedTensorType>(result.getType())
               ? mutant.profile.getShape(result).has_value()
               : result.getType().isIntOrIndexOrFloat();
  };
  if (!isa<RegionBranchOpInterface>(op) || !isMemoryEffectFree(op) ||
      op->getNumResults() == 0 ||
      !llvm::all_of(op->getResults(), hasInitialValue) ||
      !mutant.constraints.allows(Construct::AllocatingLoop))
    return false;
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  auto buildIndex = [&](int64_t value) -> Value {
    return arith::ConstantIndexOp::create(builder, value);
  };
  auto buildInitialValue = [&](Value result) -> Value {
    auto type = dyn_cast<RankedTensorType>(result.getType());
    if (!type)
      return arith::ConstantOp::create(builder,
                                       builder.getZeroAttr(result.getType()));
    SmallVector<Value> sizes;
    Dims shape = *mutant.profile.getShape(result);
    for (auto [dim, size] : llvm::enumerate(shape))
      if (type.isDynamicDim(dim))
        sizes.push_back(buildIndex(size));
    return tensor::EmptyOp::create(builder, type, sizes);
  };
  auto initialValues = llvm::map_to_vector(op->getResults(), buildInitialValue);
  Value zero = buildIndex(0);
  Value one = buildIndex(1);
  Value two = buildIndex(2);
  auto loop = scf::ForOp::create(builder, zero, two, one, initialValues);
  op->replaceAllUsesWith(loop);
  builder.setInsertionPointToEnd(loop.getBody());
  if (auto branch = dyn_cast<scf::IfOp>(op))
    branch.getConditionMutable().set(arith::XOrIOp::create(
        builder, branch.getCondition(),
        arith::CmpIOp::create(builder, arith::CmpIPredicate::eq,
                              loop.getInductionVar(), zero)));
  op->moveBefore(scf::YieldOp::create(builder, op->getResults()));
  return true;
}

bool wrapInRegion(Mutant &mutant, OpOperand &site, const SpliceSource &) {
  if (mutant.random.chance(60) &&
      repeatRegionOp(mutant, site.getOwner()->getParentOp()))
    return true;
  // Only a destination-style op can be wrapped. Also, an `InsertionContext` may
  // reallocate the operands of a call, which would invalidate `site`.
  if (!isa<DestinationStyleOpInterface>(site.getOwner()))
    return false;
  if (mutant.constraints.allows(Construct::Call) && mutant.random.chance(15))
    return applyTwinRewrite(mutant, site, {"outlined-call"});
  Value controlValue;
  bool wrapsInLoop = mutant.random.chance(50);
  if (mutant.random.chance(70)) {
    InsertionContext insertion(mutant, site);
    controlValue = wrapsInLoop ? insertion.builder.indexWithin(1, 3)
                               : insertion.builder.condition();
  }
  Value destination = site.get();
  if (!applyTwinRewrite(mutant, site,
                        {!controlValue ? "one-trip-forall"
                         : wrapsInLoop ? "one-trip-loop"
                                       : "taken-branch"}))
    return false;
  // The twin executes the op exactly once, which a mutant need not.
  Operation *wrapper = site.getOwner()->getParentOp();
  if (auto branch = dyn_cast<scf::IfOp>(wrapper))
    branch.getConditionMutable().set(controlValue);
  if (auto loop = dyn_cast<scf::ForOp>(wrapper)) {
    loop.setUpperBound(controlValue);
    if (mutant.constraints.allows(Construct::AllocatingLoop) &&
        mutant.random.chance(30))
      site.set(destination);
  }
  return true;
}

bool applyEquivalentRewrite(Mutant &mutant, OpOperand &site,
                            const SpliceSource &) {
  return applyTwinRewrite(mutant, site,
                          {"no-op-slice", "identity-cast", "round-trip",
                           "identity-reshape", "reorder"});
}

/// Toggles one dimension of `site`, and of its tied result, between static and
/// dynamic.
bool toggleDynamicDimension(Mutant &mutant, OpOperand &site,
                            const SpliceSource &) {
  Operation *op = site.getOwner();
  if (applyTwinRewrite(mutant, site, {"dynamic-size"}))
    return true;
  auto dpsOp = dyn_cast<DestinationStyleOpInterface>(op);
  auto type = cast<RankedTensorType>(site.get().getType());
  if (type.getRank() == 0 ||
      !isa<linalg::GenericOp, linalg::FillOp, tensor::InsertOp,
           tensor::ExtractOp, tensor::ExtractSliceOp, tensor::InsertSliceOp>(
          op) ||
      (isa<tensor::InsertSliceOp>(op) && !dpsOp.isDpsInit(&site)))
    return false;
  unsigned dim = mutant.random.below(type.getRank());
  Dims shape(type.getShape());
  shape[dim] = type.isDynamicDim(dim)
                   ? (*mutant.profile.getShape(site.get()))[dim]
                   : ShapedType::kDynamic;
  RankedTensorType newType = type.clone(shape);
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  site.set(tensor::CastOp::create(builder, newType, site.get()));
  if (dpsOp && dpsOp.isDpsInit(&site)) {
    Value result = dpsOp.getTiedOpResult(&site);
    result.setType(newType);
    builder.setInsertionPointAfter(op);
    auto castBack = tensor::CastOp::create(builder, type, result);
    result.replaceAllUsesExcept(castBack, castBack);
  }
  return true;
}

/// Returns a value that matches the `profile` of the splice source's
/// `argument`, or null if none can be built.
Value materializeArgument(ProgramBuilder &b, BlockArgument argument,
                          const ProgramProfile &profile) {
  const ValueProfile *valueProfile = profile.lookupValue(argument);
  Type type = argument.getType();
  if (std::optional<Dims> shape = profile.getShape(argument))
    return isa<TensorType>(type) ? b.tensorOfType(*shape, type) : nullptr;
  if (!valueProfile || isa<TensorType, BaseMemRefType>(type))
    return nullptr;
  if (type.isIndex())
    return b.valueFor(
        {.type = type,
         .range = std::pair(valueProfile->low, valueProfile->high)});
  return type.isInteger(1) ? b.condition() : b.scalar(type);
}

/// Clones the first ops of a function of `source` before `site`, with operands
/// from `mutant`.
bool spliceOps(Mutant &mutant, OpOperand &site, const SpliceSource &source) {
  constexpr int kMaxOps = 40;
  ModuleOp sourceModule = source.module;
  auto function =
      mutant.random.pick(llvm::to_vector(sourceModule.getOps<func::FuncOp>()));
  if (function.isExternal() || !hasOnlyUnrestrictedBuffers(sourceModule))
    return false;
  InsertionContext insertion(mutant, site);
  ProgramBuilder &b = insertion.builder;
  IRMapping mapping;
  int remainingOps = static_cast<int>(b.random.range(8, kMaxOps));
  for (Operation &op : function.front().without_terminator()) {
    bool canClone = !b.isPure || isMemoryEffectFree(&op);
    int opCount = 0;
    op.walk([&](Operation *inner) {
      opCount += inner->hasTrait<OpTrait::ConstantLike>() ? 0 : 1;
      canClone &= !isa<SymbolUserOpInterface>(inner);
      for (Value operand : inner->getOperands()) {
        if (mapping.contains(operand) ||
            op.isAncestor(operand.getParentBlock()->getParentOp()))
          continue;
        auto argument = dyn_cast<BlockArgument>(operand);
        Value replacement =
            argument ? materializeArgument(b, argument, source.profile)
                     : nullptr;
        if (replacement)
          mapping.map(operand, replacement);
        canClone &= replacement != nullptr;
      }
    });
    if (!canClone)
      continue;
    for (auto [original, copy] :
         llvm::zip(op.getResults(), b.ir.clone(op, mapping)->getResults()))
      if (isa<TensorType>(copy.getType()) &&
          isUsableOperand(original, source.profile))
        b.addFresh(copy, *source.profile.getShape(original),
                   source.profile.lookupValue(original)->isSpecified);
    remainingOps -= opCount;
    if (remainingOps <= 0)
      break;
  }
  if (b.chance(50))
    insertion.replaceOperand(
        b.tensorOf(insertion.operand->shape, insertion.operand->element()));
  insertion.observeUnusedValues();
  return true;
}

constexpr std::array kMutations{
    Mutation{"rewire", rewireOperand, 6},
    Mutation{"late-read", insertLateRead, 4},
    Mutation{"write", insertWrite, 4},
    Mutation{"grow", insertOps, 3},
    Mutation{"wrap", wrapInRegion, 4},
    Mutation{"respell", applyEquivalentRewrite, 5},
    Mutation{"resize", toggleDynamicDimension, 5},
    Mutation{"splice", spliceOps, 1},
};

} // namespace

ArrayRef<Mutation> getMutationTable() { return kMutations; }

void pruneProgram(Mutant &mutant) {
  ModuleOp module = *mutant.program.module;
  for (auto function : module.getOps<func::FuncOp>()) {
    if (!function.isPublic() || !function.getBody().hasOneBlock() ||
        !findCalls(function).empty() ||
        !isa<func::ReturnOp>(function.front().back()))
      continue;
    auto returnOp = cast<func::ReturnOp>(function.front().getTerminator());
    for (unsigned index = returnOp->getNumOperands(); index-- > 0;)
      if (returnOp->getNumOperands() > 1 && mutant.random.chance(35))
        returnOp->eraseOperand(index);
    updateSignature(returnOp);
    function.removeResAttrsAttr();
  }
  module.walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (auto dpsOp = dyn_cast<DestinationStyleOpInterface>(op);
        dpsOp && dpsOp.getNumDpsInits() == op->getNumResults() &&
        mutant.random.chance(10))
      for (OpResult result : op->getResults())
        if (Value old = dpsOp.getTiedOpOperand(result)->get();
            mutant.profile.lookupValue(old) &&
            mutant.profile.lookupValue(old)->isSpecified)
          result.replaceAllUsesWith(old);
    if (op->getNumResults() > 0 && isOpTriviallyDead(op)) {
      mutant.profile.eraseOp(op);
      op->erase();
    }
  });
}

void renumberLocations(ModuleOp module) {
  auto fileName = StringAttr::get(module.getContext(), "generated");
  unsigned line = 0;
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    Operation *parent = op->getParentOp();
    op->setLoc(parent && hasImplicitBody(parent)
                   ? parent->getLoc()
                   : FileLineColLoc::get(fileName, ++line, 1));
  });
}

} // namespace bufsmith
