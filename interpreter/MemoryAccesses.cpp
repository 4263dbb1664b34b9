// Loads, stores and copies, and the detection of their faults.

#include "interpreter/Memory.h"
#include "interpreter/Views.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseSet.h"

using namespace mlir;

namespace bufsmith {

bool Memory::canRead(const View &view) {
  Storage &buffer = view.getAllocation();
  if (view.defect == Defect::OutOfBounds)
    fail(Fault::OutOfBounds, "uses a view that is out of bounds", &buffer)
        .relatedOp = view.defectiveOp;
  else if (view.defect == Defect::WrongType)
    fail(Fault::WrongType,
         "uses a buffer that contradicts its type: it really has " +
             printGeometry(view),
         &buffer)
        .relatedOp = view.defectiveOp;
  else if (buffer.freed && view.count() > 0)
    fail(Fault::UseAfterFree, "uses a buffer after it was freed", &buffer);
  return !failed();
}

bool Memory::canWrite(const View &view) {
  Storage &buffer = *view.storage;
  if (buffer.readOnly && view.count() > 0)
    fail(Fault::ReadOnlyWrite, "writes to " + describeOrigin(buffer), &buffer);
  return canRead(view);
}

bool Memory::checkIndex(const View &view, ArrayRef<int64_t> index) {
  if (view.contains(index))
    return true;
  fail(Fault::OutOfBounds,
       "index " + printDims(index) + " is out of bounds for sizes " +
           printDims(view.sizes),
       view.storage.get());
  return false;
}

Datum Memory::load(const View &view, ArrayRef<int64_t> index) {
  if (!canRead(view) || !checkIndex(view, index))
    return {};
  return loadAt(view, view.position(index));
}

void Memory::store(const View &view, ArrayRef<int64_t> index,
                   const Datum &value) {
  if (canWrite(view) && checkIndex(view, index))
    storeAt(view, view.position(index), value);
}

Datum Memory::loadComposite(const View &view, int64_t position) {
  const TypeInfo &type = *view.element;
  if (type.kind == TypeInfo::Buffer) {
    Cell handle = read(view, position);
    if (handle.isSpecified())
      return handles[handle.bits];
    fail(Fault::Uninitialized, "loads a buffer that was never stored",
         view.storage.get());
    return makeValue(*type.element, type.shape);
  }
  ViewRef value = makeValue(*type.element, type.shape);
  for (int64_t lane = 0; lane < value->count(); ++lane)
    value->storage->cells[lane] = read(view, (position * type.lanes) + lane);
  return value;
}

void Memory::storeComposite(const View &view, int64_t position,
                            const Datum &value) {
  if (failed())
    return;
  const TypeInfo &type = *view.element;
  if (type.kind == TypeInfo::Buffer) {
    write(view, position, Cell::of(handles.size()));
    handles.push_back(value.view);
    hold(llvm::divideCeil(sizeof(View), sizeof(Cell)));
    return;
  }
  for (int64_t lane = 0; lane < type.lanes; ++lane)
    write(view, (position * type.lanes) + lane,
          value.view->storage->cells[lane]);
}

/// Calls `visit` with the storage indices of each pair of corresponding cells
/// of `from` and `to`, which have the same shape.
template <typename Visit>
static void forEachCellPair(const View &from, const View &to, Visit visit) {
  int64_t lanes = from.element->lanes;
  if (isContiguous(from) && isContiguous(to)) {
    for (int64_t cellIndex = 0, end = from.count() * lanes; cellIndex < end;
         ++cellIndex)
      visit((from.offset * lanes) + cellIndex, (to.offset * lanes) + cellIndex);
    return;
  }
  // A view of rank 0 is contiguous.
  Dims rows = from.sizes;
  int64_t length = std::exchange(rows.back(), 1);
  int64_t sourceStride = from.strides.back() * lanes;
  int64_t targetStride = to.strides.back() * lanes;
  forEachIndex(rows, [&](const Dims &index) {
    int64_t source = from.position(index) * lanes;
    int64_t target = to.position(index) * lanes;
    for (int64_t column = 0; column < length; ++column)
      for (int64_t lane = 0; lane < lanes; ++lane)
        visit(source + (column * sourceStride) + lane,
              target + (column * targetStride) + lane);
  });
}

/// Returns true if the copy moves any element, and has no illegal overlap.
bool Memory::checkOverlap(const View &from, const View &to) {
  if (from.storage != to.storage)
    return true;
  llvm::DenseSet<int64_t> sourcePositions;
  bool movesElements = false;
  forEachCellPair(from, to, [&](int64_t source, int64_t target) {
    movesElements |= source != target;
  });
  // A copy of unspecified data may have any result, so it may overlap.
  if (!movesElements || unspecifiedCopies.contains(op->getLoc()))
    return movesElements;
  forEachCellPair(from, to, [&](int64_t source, int64_t) {
    sourcePositions.insert(source);
  });
  forEachCellPair(from, to, [&](int64_t source, int64_t target) {
    // Overwriting an unspecified element loses no data.
    if (source != target && sourcePositions.contains(target) &&
        to.storage->cells[target].isSpecified())
      fail(Fault::OverlappingCopy, "copies between overlapping views",
           to.storage.get());
  });
  return !failed();
}

void Memory::copy(const View &from, const View &to) {
  if (from.sizes != to.sizes)
    fail(Fault::Undefined, "copies sizes " + printDims(from.sizes) +
                               " to sizes " + printDims(to.sizes));
  // Even a copy that changes nothing crashes on read-only pages.
  if (to.storage->readOnly && !canWrite(to))
    return;
  if (!canRead(from) || !canRead(to) || !spend(from.count()) ||
      !checkOverlap(from, to) || !canWrite(to))
    return;
  if (from.isMemory() && to.isMemory()) {
    ++allocations.copies;
    allocations.copiedBytes += from.count() * from.element->bytes;
  }
  // A copy into a buffer allocated for the same source op only preserves data
  // from being overwritten. It is hidden from `observer` and keeps each cell's
  // writer, so that a wrong value is not attributed to it.
  Operation *allocationOp = to.storage->allocatedBy;
  bool preservesWriters = observer && allocationOp && op && from.isMemory() &&
                          allocationOp->getLoc() == op->getLoc();
  ReadObserver suspendedObserver =
      preservesWriters ? std::exchange(observer, {}) : nullptr;
  bool recordsAccesses = observer || preservesWriters || races.isActive();
  const Cell *sourceCells = from.storage->cells.data();
  Cell *targetCells = to.storage->cells.data();
  forEachCellPair(from, to, [&](int64_t source, int64_t target) {
    if (!recordsAccesses && !sourceCells[source].backingStore &&
        !targetCells[target].backingStore) {
      targetCells[target] = {.bits = sourceCells[source].bits,
                             .writer = writer,
                             .state = sourceCells[source].state};
      return;
    }
    Cell cell = read(from, source);
    write(to, target, cell);
    if (preservesWriters)
      to.storage->cells[target].writer = cell.writer;
  });
  if (preservesWriters)
    observer = std::move(suspendedObserver);
}

ViewRef Memory::snapshot(const View &view) {
  ViewRef result = makeValue(*view.element, view.sizes);
  if (!canRead(view))
    return result;
  std::vector<Cell> &cells = result->storage->cells;
  forEachCellPair(view, *result, [&](int64_t source, int64_t target) {
    cells[target] =
        view.isMemory() ? read(view, source) : view.storage->cells[source];
  });
  return result;
}

ViewRef Memory::makeUnique(ViewRef tensor) {
  if (tensor->UseCount() == 1 && tensor->storage->UseCount() == 1 &&
      !tensor->isMemory())
    return tensor;
  return snapshot(*tensor);
}

void Memory::forget(const View &view) {
  if (!canRead(view))
    return;
  forEachCellPair(view, view, [&](int64_t cellIndex, int64_t) {
    view.storage->cells[cellIndex].state = State::Unspecified;
  });
}

uint32_t Memory::addBackingStore(const BackingStore &backingStore) {
  if (!hold(sizeof(BackingStore) / sizeof(Cell)))
    return backingStore.parent;
  backingStores.push_back(backingStore);
  return backingStores.size() - 1;
}

/// Returns the race detector's key for a cell of `buffer`. Buffer ids start at
/// 1, so the keys below 2^32 are free for the ids of backing stores.
static uint64_t getAddressKey(const Storage &buffer, int64_t position) {
  return (uint64_t{buffer.id} << 32) | position;
}

Fault &Memory::reportRace(Operation *otherOp, Storage *buffer) {
  Fault &race = fail(
      Fault::Race,
      "races with an access in another iteration of a parallel loop", buffer);
  race.relatedOp = otherOp;
  return race;
}

void Memory::recordBackingStoreAccess(uint32_t id, bool isWrite) {
  for (; id; id = backingStores[id].parent) {
    const BackingStore &backingStore = backingStores[id];
    if (backingStore.released)
      fail(Fault::UseAfterFree, "uses a tensor after its dealloc_tensor");
    if (backingStore.buffer &&
        (backingStore.isStale || backingStore.buffer->freed))
      fail(Fault::Undefined,
           "uses a tensor whose buffer was written or freed after to_tensor",
           backingStore.buffer);
    if (!backingStore.sharedBy)
      continue;
    if (Operation *otherOp =
            isWrite ? races.recordWrite(id, op, true, backingStore.sharedBy)
                    : races.recordRead(id, op, backingStore.sharedBy))
      reportRace(otherOp, nullptr);
  }
}

void Memory::recordRead(const View &view, int64_t position, Cell &cell) {
  if (view.storage->aliasedBytes) {
    cell = readAliasedBytes(view, position);
    return;
  }
  if (observer)
    observer(op, cell, view.element->format);
  if (!view.isMemory()) {
    recordBackingStoreAccess(cell.backingStore, false);
    checkReadContract(cell);
  }
  if (!view.isMemory() || !races.isActive())
    return;
  if (racingReaders.contains(op)) {
    cell.state = State::Raced;
  } else if (Operation *otherOp =
                 races.recordRead(getAddressKey(*view.storage, position), op)) {
    reportRace(otherOp, view.storage.get()).racingReader = op;
  }
}

void Memory::recordWrite(const View &view, int64_t position,
                         const Cell &value) {
  if (view.storage->aliasedBytes)
    return writeAliasedBytes(view, position, value);
  Cell &cell = view.storage->cells[position];
  checkWriteContract(view, cell);
  if (!view.isMemory())
    return recordBackingStoreAccess(cell.backingStore, true);
  invalidateGuards(cell);
  if (!races.isActive())
    return;
  if (Operation *reader = races.recordWrite(
          getAddressKey(*view.storage, position), op,
          cell.bits != value.bits || cell.state != value.state))
    reportRace(reader, view.storage.get()).racingReader = reader;
}

void Memory::runAtomically(function_ref<void()> access) {
  RaceDetector suspendedRaces = std::exchange(races, {});
  access();
  races = std::move(suspendedRaces);
}

void Memory::leaveParallel() {
  for (uint64_t addressKey : races.leaveLoop()) {
    if (uint64_t id = addressKey >> 32)
      buffers[id - 1]->cells[static_cast<uint32_t>(addressKey)].state =
          State::Raced;
    else
      fail(Fault::Race, "two iterations write one element of a shared output");
  }
}

} // namespace bufsmith
