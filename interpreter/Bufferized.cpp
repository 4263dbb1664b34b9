#include "interpreter/Bufferized.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace bufsmith {

static constexpr StringLiteral kManualDeallocation =
    bufferization::BufferizationDialect::kManualDeallocation;

static bool containsOp(Operation *root,
                       function_ref<bool(Operation *)> predicate) {
  return root && root->walk([&](Operation *op) {
                       return predicate(op) ? WalkResult::interrupt()
                                            : WalkResult::advance();
                     })
                     .wasInterrupted();
}

static bool containsOp(ArrayRef<Operation *> roots,
                       function_ref<bool(Operation *)> predicate) {
  return llvm::any_of(
      roots, [&](Operation *root) { return containsOp(root, predicate); });
}

SmallVector<Operation *>
collectReachableSymbols(SymbolTableCollection &symbolTables, Operation *module,
                        ArrayRef<StringRef> roots) {
  SetVector<Operation *> reachable;
  auto addSymbol = [&](StringRef name) {
    if (Operation *symbol = symbolTables.getSymbolTable(module).lookup(name))
      reachable.insert(symbol);
  };
  llvm::for_each(roots, addSymbol);
  // NOLINTNEXTLINE(modernize-loop-convert): the loop appends to `reachable`.
  for (size_t index = 0; index < reachable.size(); ++index)
    reachable[index]->walk([&](Operation *op) {
      op->getAttrDictionary().walk([&](SymbolRefAttr reference) {
        addSymbol(reference.getRootReference().getValue());
      });
    });
  return llvm::to_vector(reachable);
}

template <typename TypeClass>
static bool usesType(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TypeClass>) ||
         llvm::any_of(op->getResultTypes(), llvm::IsaPred<TypeClass>);
}

/// Returns the location of `op` without the call sites that inlining adds.
static Location getOriginalLocation(Operation *op) {
  Location location = op->getLoc();
  while (auto callSite = dyn_cast<CallSiteLoc>(location))
    location = callSite.getCallee();
  return location;
}

static bool isUnrestrictedToTensor(Operation *op) {
  auto toTensor = dyn_cast<bufferization::ToTensorOp>(op);
  return toTensor && !toTensor.getRestrict();
}

LevelInference::LevelInference(Operation *source, Operation *output)
    : source(source), output(output),
      hasToTensor(
          containsOp(output, llvm::IsaPred<bufferization::ToTensorOp>)) {}

Level LevelInference::inferLevel(StringRef entryPoint) {
  // `Compiled` and `Transformed` differ only in the semantics of `to_tensor`.
  if (!hasToTensor)
    return Level::Compiled;
  SmallVector<Operation *> sourceSymbols =
      collectReachableSymbols(symbolTables, source, entryPoint);
  SmallVector<Operation *> outputSymbols =
      collectReachableSymbols(symbolTables, output, entryPoint);
  if (!containsOp(outputSymbols, llvm::IsaPred<bufferization::ToTensorOp>))
    return Level::Compiled;
  // A bufferizer connects converted ops to unconverted ones with a `to_tensor`
  // that is not `restrict`.
  if (containsOp(outputSymbols, isUnrestrictedToTensor) &&
      !containsOp(sourceSymbols, isUnrestrictedToTensor))
    return Level::Compiled;

  // Otherwise, look for an op on tensors that now allocates or writes a buffer.
  DenseSet<Location> tensorLocations;
  DenseSet<Location> bufferLocations;
  for (Operation *symbol : sourceSymbols)
    symbol->walk([&](Operation *op) {
      if (usesType<BaseMemRefType>(op))
        bufferLocations.insert(getOriginalLocation(op));
      else if (usesType<TensorType>(op))
        tensorLocations.insert(getOriginalLocation(op));
    });
  bool isBufferized = containsOp(outputSymbols, [&](Operation *op) {
    Location location = getOriginalLocation(op);
    return tensorLocations.contains(location) &&
           !bufferLocations.contains(location) &&
           usesType<BaseMemRefType>(op) &&
           (hasEffect<MemoryEffects::Write>(op) ||
            hasEffect<MemoryEffects::Allocate>(op));
  });
  return isBufferized ? Level::Compiled : Level::Transformed;
}

bool isManuallyDeallocated(const Storage &buffer, Operation *source) {
  if (buffer.allocatedBy->hasAttr(kManualDeallocation))
    return true;
  // A rewrite of the allocation after deallocation may drop the attribute.
  Location location = getOriginalLocation(buffer.allocatedBy);
  return !isa<UnknownLoc>(location) && containsOp(source, [&](Operation *op) {
    return op->hasAttr(kManualDeallocation) &&
           getOriginalLocation(op) == location;
  });
}

bool isFreedByCompiler(const Storage &buffer, Operation *source) {
  auto isUnmarkedFree = [](Operation *op) {
    return !op->hasAttr(kManualDeallocation) &&
           (hasEffect<MemoryEffects::Free>(op) ||
            isa<bufferization::DeallocOp>(op));
  };
  return buffer.freed && buffer.allocatedBy->hasAttr(kManualDeallocation) &&
         isUnmarkedFree(buffer.freedBy) && !containsOp(source, isUnmarkedFree);
}

} // namespace bufsmith
