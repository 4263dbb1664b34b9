#include "interpreter/dialects/Dialects.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

using namespace mlir;

namespace bufsmith {
namespace {

void assignBackingStore(const View &tensor, uint32_t backingStoreId) {
  for (Cell &cell : tensor.storage->cells)
    cell.backingStore = backingStoreId;
}

void runAllocTensor(Step &step) {
  auto op = step.as<bufferization::AllocTensorOp>();
  ViewRef result;
  if (op.getCopy()) {
    const View &source = step.view(op.getCopy());
    result = step.memory.makeValue(*source.element, source.sizes);
    step.memory.copy(source, *result);
  } else {
    result = step.makeResult(op.getDynamicSizes());
  }
  assignBackingStore(*result, step.memory.addBackingStore({}));
  step.set(std::move(result));
}

void runDeallocTensor(Step &step) {
  const View &tensor = *step.operand(0).view;
  if (tensor.isMemory())
    return step.memory.free(tensor);
  if (tensor.count() == 0)
    return;
  uint32_t id = tensor.storage->cells.front().backingStore;
  while (step.memory.getBackingStore(id).isArgument)
    id = step.memory.getBackingStore(id).parent;
  Memory::BackingStore &backingStore = step.memory.getBackingStore(id);
  if (id == 0 || backingStore.sharedBy || backingStore.buffer)
    step.fail(Fault::BadFree, "frees a tensor that no alloc_tensor made");
  else if (std::exchange(backingStore.released, true))
    step.fail(Fault::DoubleFree, "frees a tensor twice");
}

void runToTensor(Step &step) {
  auto op = step.as<bufferization::ToTensorOp>();
  Memory &memory = step.memory;
  const View &buffer = *step.operand(0).view;
  if (step.machine.level == Level::Compiled)
    return step.set(step.operand(0));
  ViewRef tensor = memory.snapshot(buffer);
  if (step.machine.level == Level::Transformed)
    return step.set(std::move(tensor));
  // A second tensor view of an element invalidates the first.
  bool isExclusive = op.getRestrict() || op.getWritable();
  memory.invalidateTensorViews(buffer, /*onlyRestrict=*/!isExclusive);
  uint32_t backingStoreId = memory.addBackingStore(
      {.buffer = buffer.storage.get(), .isRestrict = op.getRestrict()});
  if (op.getWritable()) {
    memory.canWrite(buffer);
    memory.checkWriteContracts(buffer);
    memory.forget(buffer);
  }
  memory.addTensorView(buffer, backingStoreId);
  assignBackingStore(*tensor, backingStoreId);
  step.set(std::move(tensor));
}

void runToBuffer(Step &step) {
  const View &tensor = *step.operand(0).view;
  const TypeInfo &type = step.resultType();
  if (tensor.isMemory() && conformsToType(tensor, type))
    return step.set(step.operand(0));
  if (step.machine.level == Level::Source &&
      !step.as<bufferization::ToBufferOp>().getReadOnly())
    step.memory.checkWriteContracts(tensor);
  ViewRef buffer = step.memory.allocate(type, tensor.sizes, Storage::Borrowed);
  step.memory.copy(tensor, *buffer);
  buffer->storage->readOnly =
      step.machine.level == Level::Source &&
      step.as<bufferization::ToBufferOp>().getReadOnly();
  step.set(std::move(buffer));
}

void runMaterialize(Step &step) {
  ViewRef result = step.destination(step.op()->getOperand(1));
  const View &source = *step.operand(0).view;
  // Read first: `source` may be backed by the buffer that is about to be
  // written.
  ViewRef contents = step.memory.makeValue(*source.element, source.sizes);
  step.memory.copy(source, *contents);
  if (step.machine.level == Level::Source && result->isMemory() &&
      step.as<bufferization::MaterializeInDestinationOp>().getRestrict() &&
      step.memory.invalidateTensorViews(*result))
    step.fail(Fault::Undefined,
              "the restrict destination is also the buffer of a to_tensor");
  step.memory.copy(*contents, *result);
  // The analysis recognizes a tensor that is materialized in its own buffer, so
  // that tensor stays valid.
  for (const Cell &cell : source.storage->cells)
    for (uint32_t id = cell.backingStore; id;
         id = step.memory.getBackingStore(id).parent)
      if (Memory::BackingStore &backingStore = step.memory.getBackingStore(id);
          backingStore.buffer == result->storage.get() &&
          std::exchange(backingStore.isStale, false))
        step.memory.addTensorView(*result, id);
  step.yieldDestination(std::move(result));
}

void runClone(Step &step) {
  const View &source = *step.operand(0).view;
  ViewRef result =
      step.memory.allocate(step.resultType(), source.sizes, Storage::Heap);
  step.memory.copy(source, *result);
  // Deallocation clones buffers that are written later, and relies on the
  // lowering to a copy. The contract of `clone` is therefore enforced only in a
  // source program.
  if (step.machine.level == Level::Source) {
    step.memory.markCloned(source);
    step.memory.markCloned(*result);
  }
  step.set(std::move(result));
}

void runDealloc(Step &step) {
  auto op = step.as<bufferization::DeallocOp>();
  auto getStorage = [&](Value buffer) {
    return &step.view(buffer).getAllocation();
  };
  llvm::SmallMapVector<Storage *, const View *, 8> ownedBuffers;
  for (auto [buffer, condition] :
       llvm::zip(op.getMemrefs(), op.getConditions()))
    if (step.integer(condition))
      ownedBuffers.insert({getStorage(buffer), &step.view(buffer)});
  SmallPtrSet<Storage *, 8> retainedBuffers;
  for (auto [index, buffer] : llvm::enumerate(op.getRetained())) {
    retainedBuffers.insert(getStorage(buffer));
    step.set(Datum::of(ownedBuffers.contains(getStorage(buffer))), index);
  }
  for (auto [base, view] : ownedBuffers)
    if (!retainedBuffers.contains(base))
      step.memory.free(*view);
}

} // namespace

void defineBufferization(Semantics &semantics) {
  semantics.define("bufferization.alloc_tensor", runAllocTensor);
  semantics.define("bufferization.dealloc_tensor", runDeallocTensor);
  semantics.define("bufferization.to_tensor", runToTensor);
  semantics.define("bufferization.to_buffer", runToBuffer);
  semantics.define("bufferization.materialize_in_destination", runMaterialize);
  semantics.define("bufferization.clone", runClone);
  semantics.define("bufferization.dealloc", runDealloc);
}

} // namespace bufsmith
