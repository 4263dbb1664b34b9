#include "fuzz/feedback/Features.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace bufsmith {

template <typename... Parts>
static uint32_t combineHashes(Parts... parts) {
  uint64_t hash = 0;
  ((hash = (std::rotl(hash, 23) ^ static_cast<uint64_t>(parts)) *
           0x9e3779b97f4a7c15),
   ...);
  return (hash >> 32) % kNumFeatures;
}

/// Returns a hash of the name of `op`. The structured ops share one
/// bufferization model, so they have one hash.
static uint64_t hashKind(Operation *op) {
  static DenseMap<OperationName, uint64_t> kinds;
  auto [entry, isNew] = kinds.try_emplace(op->getName());
  if (isNew)
    entry->second = llvm::xxh3_64bits(
        isa<linalg::LinalgOp>(op) ? "linalg" : op->getName().getStringRef());
  return entry->second;
}

static uint64_t hashKind(Value value) {
  Operation *op = value.getDefiningOp();
  return op ? hashKind(op) : ~hashKind(value.getParentBlock()->getParentOp());
}

static bool isWrite(OpOperand &use) {
  Operation *op = use.getOwner();
  if (auto update = dyn_cast<DestinationStyleOpInterface>(op))
    return update.isDpsInit(&use);
  return isa<LoopLikeOpInterface, CallOpInterface>(op);
}

/// Returns the tensor that `value` is a view of, or null.
static Value getAliasSource(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op || isa<DestinationStyleOpInterface>(op) || op->getNumRegions() > 0)
    return nullptr;
  auto tensor = llvm::find_if(op->getOperands(), [](Value operand) {
    return isa<TensorType>(operand.getType());
  });
  return tensor == op->operand_end() ? nullptr : *tensor;
}

static Hashes removeDuplicates(Hashes hashes) {
  llvm::SmallDenseSet<uint32_t, 1024> seen;
  llvm::erase_if(hashes,
                 [&](uint32_t hash) { return !seen.insert(hash).second; });
  return hashes;
}

Hashes findFeatures(ModuleOp source, ModuleOp output) {
  constexpr int kAliasSteps = 2;
  constexpr size_t kMaxReaders = 8;
  llvm::SmallDenseSet<Location, 32> allocated;
  output.walk([&](memref::AllocOp op) { allocated.insert(op.getLoc()); });

  // The walk is in reverse, so `readers` has only the later uses.
  DenseMap<Value, SmallVector<Operation *, 2>> readers;
  Hashes features;
  source.walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    for (OpOperand &use : op->getOpOperands()) {
      Value value = use.get();
      if (!isa<TensorType, BaseMemRefType>(value.getType()))
        continue;
      bool isCopied = allocated.contains(op->getLoc());
      bool isWritten = isWrite(use);
      // The op whose region separates the value from its use, if any.
      uint64_t region = value.getParentRegion() == op->getParentRegion()
                            ? 0
                            : hashKind(op->getParentOp());
      features.push_back(combineHashes(hashKind(value), hashKind(op), isWritten,
                                       region, isCopied));
      Value alias = isWritten ? value : Value();
      for (int step = 0; alias && step < kAliasSteps;
           ++step, alias = getAliasSource(alias))
        if (auto laterReaders = readers.find(alias);
            laterReaders != readers.end())
          for (Operation *reader :
               ArrayRef(laterReaders->second).take_back(kMaxReaders))
            features.push_back(combineHashes(hashKind(op),
                                             step ? hashKind(value) : 0, region,
                                             isCopied, hashKind(reader), 1));
      readers[value].push_back(op);
    }
  });
  return removeDuplicates(std::move(features));
}

static uint64_t hashKind(ShapedType type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return combineHashes(
      type.hasRank(), type.hasStaticShape(),
      type.hasRank() && llvm::is_contained(type.getShape(), 0),
      tensor && tensor.getEncoding(),
      type.getElementType().isIntOrIndexOrFloat()
          ? 0
          : llvm::xxh3_64bits(
                type.getElementType().getAbstractType().getName()));
}

Hashes findTraits(const TestCase &program) {
  Hashes traits;
  Hashes ops;
  program.module.get().walk([&](Operation *op) {
    bool isRelevant = op->getNumSuccessors() > 0 || isa<CallOpInterface>(op);
    for (Value value : op->getOperands())
      if (isa<TensorType, BaseMemRefType>(value.getType())) {
        traits.push_back(combineHashes(hashKind(op), hashKind(value)));
        isRelevant = true;
      }
    for (Type type : op->getResultTypes())
      if (isa<TensorType, BaseMemRefType>(type)) {
        traits.push_back(
            combineHashes(hashKind(op), hashKind(cast<ShapedType>(type)), 1));
        isRelevant = true;
      }
    if (auto allocation = dyn_cast<bufferization::AllocTensorOp>(op);
        allocation && allocation.getMemorySpace())
      ops.push_back(combineHashes(hashKind(op), 3));
    if (!isRelevant)
      return;
    traits.push_back(
        combineHashes(hashKind(op), hashKind(op->getParentOp()), 2));
    ops.push_back(combineHashes(hashKind(op)));
    if (isa<linalg::LinalgOp>(op))
      traits.push_back(
          combineHashes(llvm::xxh3_64bits(op->getName().getStringRef())));
  });
  ops = removeDuplicates(std::move(ops));
  auto pairWithOps = [&](StringRef name) {
    uint64_t hash = llvm::xxh3_64bits(name);
    for (uint32_t op : ops)
      traits.push_back(combineHashes(op, hash));
  };
  for (const PassCall &pass : program.pipeline) {
    pairWithOps(pass.name);
    llvm::for_each(pass.options, pairWithOps);
  }
  return removeDuplicates(std::move(traits));
}

} // namespace bufsmith
