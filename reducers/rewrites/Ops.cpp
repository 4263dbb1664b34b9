// Rewrites that replace an op by a simpler op.

#include "generators/twins/Twins.h"
#include "reducers/Boilerplate.h"
#include "reducers/SimpleOpBuilder.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace bufsmith {

/// Applies MLIR's canonicalization patterns to one op. They may be wrong, but
/// the reducer checks the candidate.
const Rewrite kCanonicalizeOp{
    "canonicalize-op",
    [](const TestCase &, Operation *op) -> int {
      return op->isRegistered() && countsTowardsSize(op);
    },
    [](Candidate &, Operation *op, int) {
      RewritePatternSet patterns(op->getContext());
      op->getName().getCanonicalizationPatterns(patterns, op->getContext());
      bool changed = false;
      (void)applyOpPatternsGreedily(
          op, std::move(patterns),
          GreedyRewriteConfig()
              .setStrictness(GreedyRewriteStrictness::ExistingOps)
              .setMaxNumRewrites(8),
          &changed);
      return changed;
    }};

namespace {

/// Returns the ranked tensors defined outside `op` that `op` or its regions
/// use.
SmallVector<Value> getUsedTensors(Operation *op) {
  SetVector<Value> used;
  op->walk<WalkOrder::PreOrder>([&](Operation *inner) {
    for (Value value : inner->getOperands())
      if (isa<RankedTensorType>(value.getType()) &&
          !op->isAncestor(value.getParentRegion()->getParentOp()))
        used.insert(value);
  });
  return llvm::to_vector(used);
}

constexpr int kMaxSources = 3;
constexpr int kPositionCount = SimpleOpBuilder::kPositionCount;
/// The number of scalars to try: a constant, an element of a source, or the sum
/// of both. Each is tried with every `WriteKind`.
constexpr int kScalarCount = 1 + (2 * kMaxSources * kPositionCount);
enum WriteKind : uint8_t {
  Fill,
  FillEmpty,
  InsertFirst,
  InsertLast,
  kWriteKindCount
};

bool replaceBySimpleWrite(Candidate &candidate, Operation *op,
                          int alternative) {
  Value result = op->getResult(0);
  Type element = getElementTypeOrSelf(result);
  int scalarChoice = alternative / kWriteKindCount;
  auto writeKind = static_cast<WriteKind>(alternative % kWriteKindCount);
  SimpleOpBuilder simpleOps(candidate, op);
  SmallVector<Value> sources = getUsedTensors(op);
  Value scalar;
  if (scalarChoice == 0) {
    scalar = candidate.makeFreshScalar(element, op);
  } else if (size_t index = (scalarChoice - 1) / kPositionCount % kMaxSources;
             index < sources.size() &&
             getElementTypeOrSelf(sources[index]) == element) {
    scalar = simpleOps.buildRead(sources[index],
                                 (scalarChoice - 1) % kPositionCount);
    if (scalarChoice > kMaxSources * kPositionCount)
      scalar = simpleOps.buildIncrement(scalar);
  }
  if (!scalar)
    return false;
  if (!isa<RankedTensorType>(result.getType())) {
    if (isa<VectorType>(result.getType()))
      scalar = vector::BroadcastOp::create(simpleOps.builder, result.getType(),
                                           scalar);
    return writeKind == Fill && Candidate::replaceOp(op, scalar);
  }

  auto destination = llvm::find_if(llvm::reverse(sources), [&](Value value) {
    return value.getType() == result.getType();
  });
  if (writeKind == FillEmpty)
    return Candidate::replaceOp(
        op, simpleOps.buildFill(scalar, simpleOps.buildEmpty(result)));
  if (destination == sources.rend())
    return false;
  Value written = writeKind == Fill
                      ? simpleOps.buildFill(scalar, *destination)
                      : simpleOps.buildInsert(scalar, *destination,
                                              writeKind == InsertFirst ? 0 : 2);
  // Move the twin mark to the destination, which is operand 1 of both
  // `linalg.fill` and `tensor.insert`.
  if (auto mark = op->getAttrOfType<DictionaryAttr>(kTwinAttr)) {
    NamedAttrList moved(mark);
    moved.set("operand", simpleOps.builder.getI64IntegerAttr(1));
    written.getDefiningOp()->setAttr(kTwinAttr,
                                     moved.getDictionary(op->getContext()));
  }
  return Candidate::replaceOp(op, written);
}

} // namespace

/// Replaces an op by a simple read and write. Most bugs need a write and a
/// read, but not a particular op.
const Rewrite kMakeSimpleWrite{
    "make-plain-write",
    [](const TestCase &, Operation *op) {
      bool applies =
          op->getNumResults() == 1 && !isBoilerplateOp(op) &&
          op->getParentOfType<func::FuncOp>() &&
          !isa<BaseMemRefType, UnrankedTensorType>(op->getResult(0).getType());
      return applies ? kScalarCount * kWriteKindCount : 0;
    },
    replaceBySimpleWrite};

const Rewrite kGeneralize{
    "generalize",
    [](const TestCase &, Operation *op) -> int {
      return isa<linalg::LinalgOp>(op) &&
             !isa<linalg::GenericOp, linalg::FillOp>(op);
    },
    [](Candidate &, Operation *op, int) {
      auto named = cast<linalg::LinalgOp>(op);
      OpBuilder builder(op);
      auto generic = linalg::GenericOp::create(
          builder, op->getLoc(), op->getResultTypes(), named.getDpsInputs(),
          named.getDpsInits(), named.getIndexingMapsArray(),
          named.getIteratorTypesArray());
      generic->setDiscardableAttrs(llvm::filter_to_vector(
          op->getDiscardableAttrs(), [](NamedAttribute attribute) {
            return attribute.getName() == kTwinAttr;
          }));
      generic.getRegion().takeBody(op->getRegion(0));
      return Candidate::replaceOp(op, SmallVector<Value>(generic.getResults()));
    }};

const Rewrite kDropLinalgOperand{
    "drop-linalg-operand",
    [](const TestCase &, Operation *op) {
      return isa<linalg::GenericOp, linalg::MapOp>(op)
                 ? static_cast<int>(op->getNumOperands())
                 : 0;
    },
    [](Candidate &candidate, Operation *op, int alternative) {
      Block &body = op->getRegion(0).front();
      Value replacement =
          candidate.makeReplacement(body.getArgument(alternative), op);
      int outputIndex =
          alternative -
          static_cast<int>(cast<linalg::LinalgOp>(op).getNumDpsInputs());
      if (!replacement)
        return false;
      body.getArgument(alternative).replaceAllUsesWith(replacement);
      if (outputIndex >= 0 && op->getNumResults() < 2)
        return true;
      body.eraseArgument(alternative);
      auto generic = dyn_cast<linalg::GenericOp>(op);
      if (!generic) {
        op->eraseOperand(alternative);
        return true;
      }
      SmallVector<AffineMap> maps = generic.getIndexingMapsArray();
      maps.erase(maps.begin() + alternative);
      generic.setIndexingMapsAttr(Builder(op).getAffineMapArrayAttr(maps));
      if (outputIndex < 0) {
        generic.getInputsMutable().erase(alternative);
        return true;
      }
      Value init = op->getOperand(alternative);
      generic.getOutputsMutable().erase(outputIndex);
      body.back().eraseOperand(outputIndex);
      return Candidate::dropResult(op, outputIndex, init);
    }};

const Rewrite kDropAttribute{
    "drop-attribute",
    [](const TestCase &, Operation *op) {
      return op->hasTrait<OpTrait::ConstantLike>()
                 ? 0
                 : static_cast<int>(op->getAttrDictionary().size());
    },
    [](Candidate &, Operation *op, int alternative) {
      NamedAttribute attribute =
          op->getAttrDictionary().getValue()[alternative];
      StringRef name = attribute.getName();
      // Without these attributes, MLIR does not guarantee correct
      // bufferization.
      if (name == "restrict" || name == "read_only")
        return false;
      // Removing most other inherent attributes makes an op invalid, and may
      // crash its verifier.
      if (!op->getDiscardableAttr(name) &&
          !isa<UnitAttr>(attribute.getValue()) &&
          !llvm::is_contained(
              {"memory_space", "alignment", "arg_attrs", "res_attrs"}, name))
        return false;
      op->removeAttr(name);
      return true;
    }};

} // namespace bufsmith
