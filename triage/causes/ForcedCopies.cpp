#include "triage/causes/ForcedCopies.h"

#include "oracles/checker/Diagnosis.h"
#include "triage/causes/Trigger.h"

#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <set>

using namespace mlir;

namespace bufsmith {

bool mayBeMissedConflict(const Verdict &verdict) {
  return verdict.isFinding() && verdict.invocation &&
         getPassRole(verdict.pass) == PassRole::Bufferizer &&
         verdict.symptom != kContradictedType &&
         (verdict.kind == FailureKind::Race || concernsData(verdict));
}

std::optional<TestCase> startAtPass(CheckContext &checkContext,
                                    const TestCase &testCase, StringRef pass) {
  Passes earlier = Passes(testCase.pipeline).take_until([&](auto &call) {
    return call.name == pass;
  });
  TestCase rest{cloneWithoutTwinMark(*testCase.module), testCase.invocations,
                Passes(testCase.pipeline).drop_front(earlier.size())};
  if (rest.pipeline.empty() || !llvm::all_of(earlier, keepsSourceLevel))
    return std::nullopt;
  if (!earlier.empty())
    rest.module =
        checkContext.target.compile(std::move(rest.module), earlier).module;
  return rest.module ? std::optional(std::move(rest)) : std::nullopt;
}

/// Ops that rely on a default of `BufferizableOpInterface` share its faults.
static std::string getRegionOwnerName(Operation *op) {
  if (!isa<bufferization::BufferizableOpInterface>(op))
    return "an op without a bufferization model";
  if (!isa<RegionBranchOpInterface>(op))
    return "an op without region branch semantics";
  return op->getName().getStringRef().str();
}

/// Whether the region of `op` may hold only certain ops.
static bool hasRestrictedRegion(Operation *op) {
  return isa<scf::InParallelOp, vector::MaskOp>(op);
}

static bool isMasked(Operation *op) {
  auto transfer = dyn_cast<VectorTransferOpInterface>(op);
  return isa<vector::MaskOp>(op->getParentOp()) ||
         (transfer && transfer.getMask());
}

static bool hasUnrankedTensor(Operation *op) {
  return llvm::any_of(op->getOperandTypes(),
                      llvm::IsaPred<UnrankedTensorType>) ||
         llvm::any_of(op->getResultTypes(), llvm::IsaPred<UnrankedTensorType>);
}

namespace {

/// One use of a tensor, and one site to which it belongs.
struct SiteUse {
  CopySite site;
  Specificity specificity;
  OpOperand *use;
};

} // namespace

static void addSiteUses(OpOperand &use, std::vector<SiteUse> &siteUses) {
  auto addSite = [&](CopySite::Role role, Operation *owner) -> CopySite & {
    // A region is a feature of any op, even of a linalg op.
    return siteUses
        .emplace_back(CopySite{role, owner->getName().getStringRef().str()},
                      role < CopySite::Operand ? Specificity::ControlFlow
                                               : getSpecificity(owner),
                      &use)
        .site;
  };
  Operation *user = use.getOwner();
  Value tensor = use.get();
  if (user->hasTrait<OpTrait::IsTerminator>() &&
      user->getNumSuccessors() == 0 &&
      !isa<FunctionOpInterface>(user->getParentOp())) {
    addSite(CopySite::Yield, user->getParentOp());
  } else {
    CopySite &site = addSite(CopySite::Operand, user);
    site.isMasked = isMasked(user);
    auto transfer = dyn_cast<VectorTransferOpInterface>(user);
    site.isPermuted = !site.isMasked && transfer &&
                      !transfer.getPermutationMap().isIdentity();
    site.isUnranked = hasUnrankedTensor(user);
  }
  if (Operation *producer = tensor.getDefiningOp())
    addSite(CopySite::Result, producer).isUnranked =
        hasUnrankedTensor(producer);
  Operation *ancestor = user;
  // A terminator does not write, but the result that it feeds may be written.
  if (user->hasTrait<OpTrait::IsTerminator>()) {
    if (user->getParentRegion() == tensor.getParentRegion())
      return;
    ancestor = user->getParentOp();
  }
  while (ancestor->getParentRegion() != tensor.getParentRegion()) {
    ancestor = ancestor->getParentOp();
    if (hasRestrictedRegion(ancestor))
      continue;
    CopySite &site = addSite(CopySite::Capture, ancestor);
    site.owner = getRegionOwnerName(ancestor);
    site.isOwnOperand = llvm::is_contained(ancestor->getOperands(), tensor);
  }
  Operation *regionOwner = tensor.getParentRegion()->getParentOp();
  if (!ancestor->getBlock()->isEntryBlock() &&
      (isa<BlockArgument>(tensor) ||
       ancestor->getBlock() != tensor.getParentBlock()))
    addSite(CopySite::LaterBlock, user).owner = "block";
  else if (isa<BlockArgument>(tensor) &&
           !isa<FunctionOpInterface>(regionOwner) &&
           !hasRestrictedRegion(user->getParentOp()))
    addSite(CopySite::RegionArgument, regionOwner);
}

static std::vector<SiteUse> listSiteUses(ModuleOp module) {
  std::vector<SiteUse> siteUses;
  module.walk([&](Operation *op) {
    // A mask must yield the results of its op, and a parallel insert must write
    // to the shared output itself.
    if (op->hasTrait<OpTrait::IsTerminator>() &&
        hasRestrictedRegion(op->getParentOp()))
      return;
    auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(op);
    for (OpOperand &use : op->getOpOperands())
      if (isa<TensorType>(use.get().getType()) &&
          !(insert && &use == &insert.getDestMutable()))
        addSiteUses(use, siteUses);
  });
  return siteUses;
}

std::vector<CopySite> listCopySites(ModuleOp module) {
  // A copy at the write itself repairs any missed conflict, so the sites of
  // boilerplate ops come last.
  std::set<std::pair<int, CopySite>> rankedSites;
  for (SiteUse &siteUse : listSiteUses(module))
    rankedSites.emplace(-std::to_underlying(siteUse.specificity),
                        std::move(siteUse.site));
  return {std::from_range, llvm::make_second_range(rankedSites)};
}

/// Returns a copy of `tensor`, or `tensor` if its rank is unknown.
static Value buildCopy(OpBuilder &builder, Value tensor) {
  auto cast = tensor.getDefiningOp<tensor::CastOp>();
  if (auto type = dyn_cast<RankedTensorType>(tensor.getType()))
    return bufferization::AllocTensorOp::create(builder, tensor.getLoc(), type,
                                                ValueRange(), tensor);
  if (!cast)
    return tensor;
  return tensor::CastOp::create(builder, tensor.getLoc(), tensor.getType(),
                                buildCopy(builder, cast.getSource()));
}

TestCase forceCopies(const TestCase &testCase, ArrayRef<CopySite> sites) {
  TestCase repaired = testCase.clone();
  MLIRContext *context = repaired.module->getContext();
  context->loadDialect<bufferization::BufferizationDialect>();
  OpBuilder builder(context);
  std::vector<SiteUse> siteUses = listSiteUses(*repaired.module);
  // A result is copied before anything can overwrite what it aliases, and so
  // before the copies at its use.
  std::ranges::stable_partition(siteUses, [](const SiteUse &siteUse) {
    return siteUse.site.role == CopySite::Result;
  });
  llvm::SetVector<Operation *> operandOwners;
  for (const SiteUse &siteUse : siteUses) {
    if (!llvm::is_contained(sites, siteUse.site))
      continue;
    OpOperand &use = *siteUse.use;
    Operation *user = use.getOwner();
    Operation *anchor =
        hasRestrictedRegion(user->getParentOp()) ? user->getParentOp() : user;
    if (siteUse.site.role == CopySite::Result)
      builder.setInsertionPointAfterValue(use.get());
    else
      builder.setInsertionPoint(anchor);
    use.set(buildCopy(builder, use.get()));
    if (siteUse.site.role == CopySite::Operand &&
        isa<DestinationStyleOpInterface>(user))
      operandOwners.insert(anchor);
  }
  // A destination whose result joins other aliases may still be out of place.
  for (Operation *owner : operandOwners)
    for (OpResult result : owner->getResults())
      if (isa<RankedTensorType>(result.getType())) {
        builder.setInsertionPointAfter(owner);
        Value copy = buildCopy(builder, result);
        result.replaceAllUsesExcept(copy, copy.getDefiningOp());
      }
  return repaired;
}

bool isRepairedByCopies(CheckContext &checkContext, const TestCase &testCase,
                        int invocation, ArrayRef<CopySite> sites) {
  TestCase repaired = forceCopies(testCase, sites);
  repaired.pipeline.resize(1);
  repaired.invocations = {testCase.invocations[invocation]};
  Verdict verdict = checkOnTarget(checkContext, checkContext.target, repaired,
                                  CheckMode::Quick);
  return verdict.verdictKind == VerdictKind::Ok ||
         verdict.isFindingOf(FailureKind::Allocations);
}

} // namespace bufsmith
