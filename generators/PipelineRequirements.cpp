#include "generators/PipelineRequirements.h"

#include "ir/Queries.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace bufsmith {

static bool isBufferOfBuffers(Type type) {
  auto buffer = dyn_cast<BaseMemRefType>(type);
  return buffer && isa<BaseMemRefType>(buffer.getElementType());
}

static bool isDeallocation(Operation *op) {
  return isa<bufferization::DeallocTensorOp, bufferization::DeallocOp,
             memref::DeallocOp, memref::ReallocOp>(op);
}

static bool hasTensorResult(Operation *op) {
  return llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
}

static bool usesType(Operation *op, function_ref<bool(Type)> matches) {
  return llvm::any_of(op->getResultTypes(), matches) ||
         llvm::any_of(op->getOperandTypes(), matches);
}

namespace {

/// The pipeline on which a `Rule` is evaluated.
struct PipelineQuery {
  bool hasPassWith(PassTrait trait) const { return findPass(passes, trait); }
  bool hasOneShotOption(StringRef option) const {
    const PassCall *oneShot = findPass(passes, PassTrait::OneShot);
    return oneShot && oneShot->isSet(option);
  }
  /// Whether a pass analyses the lifetimes of buffers.
  bool managesLifetimes() const {
    return deallocates || hasPassWith(PassTrait::MovesAllocations);
  }
  Passes getPassesOnTensors() const { return passes.take_until(isBufferizer); }

  Passes passes;
  bool deallocates;
  Random &random;
  /// The constraints derived by the preceding rules.
  const Constraints &constraints;
};

struct Rule {
  Construct construct;
  bool (*isForbidden)(const PipelineQuery &);
  /// Detects `construct` in a mutated program. Null if it cannot be detected
  /// from a single op.
  bool (*isUsedBy)(Operation *) = nullptr;
};

} // namespace

static bool forbidsCalls(const PipelineQuery &pipeline) {
  // With these options most calls fail immediately, which would mask other
  // failures.
  const Constraints &constraints = pipeline.constraints;
  bool mostCallsFail =
      (constraints.needs(Workaround::CallWithInferredMemorySpace) &&
       !constraints.allows(Construct::DefaultMemorySpace)) ||
      (constraints.needs(Workaround::CallWithCopyBeforeWrite) &&
       pipeline.hasOneShotOption("copy-before-write")) ||
      (pipeline.hasPassWith(PassTrait::OneShot) &&
       !pipeline.hasOneShotOption(kBoundaries) &&
       !pipeline.hasOneShotOption("allow-unknown-ops"));
  return mostCallsFail && !pipeline.random.chance(15);
}

static bool isBranchLoop(Operation *op) {
  return isa<cf::SwitchOp>(op) ||
         (op->hasSuccessors() && op->getBlock()->isReachable(op->getBlock()));
}

using Query = const PipelineQuery &;

static const std::array<Rule, 14> kRules{{
    {Construct::Tensor,
     [](Query pipeline) {
       return (pipeline.deallocates ||
               findPass(pipeline.passes, PassRole::After)) &&
              llvm::none_of(pipeline.passes, isBufferizer);
     },
     [](Operation *op) { return usesType(op, llvm::IsaPred<TensorType>); }},
    {Construct::Deallocation,
     [](Query pipeline) { return pipeline.managesLifetimes(); },
     [](Operation *op) {
       return isDeallocation(op) && !isa<memref::ReallocOp>(op);
     }},
    {Construct::Reallocation,
     [](Query pipeline) {
       return pipeline.hasPassWith(PassTrait::MovesAllocations) ||
              (pipeline.deallocates &&
               !pipeline.hasPassWith(PassTrait::ExpandsReallocations));
     },
     [](Operation *op) { return isa<memref::ReallocOp>(op); }},
    {Construct::BranchLoop,
     [](Query pipeline) { return pipeline.managesLifetimes(); }, isBranchLoop},
    {Construct::StoredBuffer,
     [](Query pipeline) { return pipeline.managesLifetimes(); },
     [](Operation *op) { return usesType(op, isBufferOfBuffers); }},
    {Construct::ReturnedAlias,
     [](Query pipeline) {
       return pipeline.deallocates ||
              pipeline.hasPassWith(PassTrait::CopiesReturnedBuffers);
     }},
    {Construct::AllocatingLoop,
     [](Query pipeline) {
       return pipeline.hasPassWith(PassTrait::OneShot) &&
              !pipeline.hasOneShotOption(kLoopsAllocate);
     }},
    {Construct::ElementwiseOnTensors,
     [](Query pipeline) {
       return !pipeline.hasPassWith(PassTrait::ConvertsElementwiseOps) &&
              (!pipeline.hasOneShotOption("allow-unknown-ops") ||
               pipeline.deallocates);
     },
     [](Operation *op) {
       return hasTensorResult(op) && op->hasTrait<OpTrait::Elementwise>() &&
              !isa<arith::SelectOp, arith::IndexCastOp>(op);
     }},
    // `to_buffer` is pure, so a pass that merges or moves ops may do so to it.
    {Construct::WritableToBuffer,
     [](Query pipeline) {
       Passes onTensors = pipeline.getPassesOnTensors();
       return findPass(onTensors, PassTrait::MovesPureOps) ||
              (!onTensors.empty() && !pipeline.random.chance(50));
     },
     [](Operation *op) {
       auto toBuffer = dyn_cast<bufferization::ToBufferOp>(op);
       return toBuffer && !toBuffer.getReadOnly();
     }},
    // A fold would redirect a write through `to_buffer` to the buffer of a
    // `to_tensor`.
    {Construct::ToTensor,
     [](Query pipeline) {
       return !pipeline.getPassesOnTensors().empty() &&
              pipeline.constraints.allows(Construct::WritableToBuffer);
     },
     [](Operation *op) { return isa<bufferization::ToTensorOp>(op); }},
    // The passes after a bufferizer do not agree on whether such a cast copies.
    {Construct::ElementCast,
     [](Query pipeline) { return !isBufferizer(pipeline.passes.back()); },
     [](Operation *op) {
       return hasTensorResult(op) && isa<arith::IndexCastOp>(op);
     }},
    {Construct::DefaultMemorySpace,
     [](Query pipeline) {
       return pipeline.hasOneShotOption("must-infer-memory-space");
     }},
    {Construct::Call, forbidsCalls,
     [](Operation *op) { return isa<CallOpInterface>(op); }},
    {Construct::DynamicResult,
     [](Query pipeline) {
       return pipeline.hasPassWith(PassTrait::RequiresStaticResults) &&
              pipeline.random.chance(85);
     }},
}};

Constraints deriveConstraints(Passes pipeline,
                              ArrayRef<std::string> deallocators,
                              const WorkaroundSet &obsoleteWorkarounds,
                              Random &random) {
  static constexpr std::array<StringRef, 2> kLayoutEncodings{
      kColumnMajorEncoding, kInterleavedEncoding};
  Constraints constraints{.forbidden = {},
                          .obsoleteWorkarounds = obsoleteWorkarounds};
  bool deallocates = findPass(pipeline, PassRole::Deallocator) ||
                     findPass(pipeline, PassTrait::InsertsDeallocations) ||
                     llvm::any_of(deallocators, [&](StringRef name) {
                       return findPass(pipeline, name);
                     });
  PipelineQuery query{pipeline, deallocates, random, constraints};
  for (const Rule &rule : kRules)
    if (rule.isForbidden(query))
      constraints.forbidden.insert(rule.construct);
  constraints.encodingsAreMemorySpaces =
      query.hasOneShotOption("use-encoding-for-memory-space");
  if (query.hasPassWith(PassTrait::MapsEncodingsToLayouts))
    constraints.encodings = kLayoutEncodings;
  constraints.prefersEmptyTensors =
      query.hasPassWith(PassTrait::EliminatesEmptyTensors);
  constraints.prefersCallee = constraints.allows(Construct::Call) &&
                              query.hasPassWith(PassTrait::ChangesSignatures);
  return constraints;
}

bool satisfiesConstraints(ModuleOp module, const Constraints &constraints) {
  auto hasWrongEncoding = [&](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return tensor && tensor.getEncoding() &&
           isa<IntegerAttr>(tensor.getEncoding()) !=
               constraints.encodingsAreMemorySpaces;
  };
  SmallVector<bool (*)(Operation *)> violations;
  for (const Rule &rule : kRules)
    if (rule.isUsedBy && !constraints.allows(rule.construct))
      violations.push_back(rule.isUsedBy);
  return !containsOp(module, [&](Operation *op) {
    return usesType(op, hasWrongEncoding) ||
           !constraints.allows(op->getName().getStringRef()) ||
           llvm::any_of(violations,
                        [&](auto isUsedBy) { return isUsedBy(op); });
  });
}

bool hasLongLivedToBuffer(Operation *function) {
  return containsOp(function, [](Operation *op) {
    if (!isa<bufferization::ToBufferOp>(op))
      return false;
    unsigned adjacentUseCount = 0;
    for (Operation *next = op->getNextNode();
         isa_and_nonnull<memref::LoadOp, memref::StoreOp>(next);
         next = next->getNextNode())
      adjacentUseCount += llvm::count(next->getOperands(), op->getResult(0));
    return adjacentUseCount != op->getResult(0).getNumUses();
  });
}

bool hasOnlyUnrestrictedBuffers(ModuleOp module) {
  return !containsOp(module, [](Operation *op) {
    return isDeallocation(op) ||
           llvm::any_of(op->getResultTypes(), isBufferOfBuffers) ||
           isa<CallOpInterface, bufferization::ToTensorOp,
               bufferization::ToBufferOp, bufferization::CloneOp,
               bufferization::MaterializeInDestinationOp, memref::AllocaOp,
               memref::GetGlobalOp>(op);
  });
}

} // namespace bufsmith
