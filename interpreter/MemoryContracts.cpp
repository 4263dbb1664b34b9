// Enforces the contracts of `to_tensor`, `clone` and `bufferization.access` in
// a source program, element by element.

#include "interpreter/Memory.h"

#include "llvm/ADT/DenseMap.h"

using namespace mlir;

namespace bufsmith {

static void forEachCell(const View &view, function_ref<void(Cell &)> visit) {
  int64_t lanes = view.element->lanes;
  forEachIndex(view.sizes, [&](const Dims &index) {
    for (int64_t lane = 0; lane < lanes; ++lane)
      visit(view.storage->cells[(view.position(index) * lanes) + lane]);
  });
}

/// The guards of a `memref.view` redirect its accesses, so they must not
/// change.
static bool canChangeGuards(Memory &memory, const View &buffer) {
  if (buffer.storage->aliasedBytes)
    memory.fail(Fault::Unsupported, "the op is not modelled on a memref.view");
  return memory.canRead(buffer);
}

void Memory::addGuard(const View &buffer, Guard guard) {
  if (!canChangeGuards(*this, buffer))
    return;
  // Elements that shared a list share the extended list.
  llvm::SmallDenseMap<uint32_t, uint32_t> extendedLists;
  forEachCell(buffer, [&](Cell &cell) {
    auto [entry, isNew] =
        extendedLists.try_emplace(cell.backingStore, guards.size());
    if (isNew) {
      // A clone keeps the tensor view first in the list.
      guards.push_back(
          {.next = cell.backingStore,
           .tensorBackingStore =
               guard.isCloned ? guards[cell.backingStore].tensorBackingStore
                              : guard.tensorBackingStore,
           .isCloned = guard.isCloned || guards[cell.backingStore].isCloned});
      hold(1);
    }
    cell.backingStore = entry->second;
  });
}

void Memory::addTensorView(const View &buffer, uint32_t tensorBackingStore) {
  addGuard(buffer, {.tensorBackingStore = tensorBackingStore});
}

void Memory::markCloned(const View &buffer) {
  addGuard(buffer, {.isCloned = true});
}

bool Memory::invalidateGuards(Cell &cell) {
  bool hadValidView = false;
  for (uint32_t id = cell.backingStore; id; id = guards[id].next)
    if (uint32_t backingStoreId = guards[id].tensorBackingStore)
      hadValidView |=
          !std::exchange(backingStores[backingStoreId].isStale, true);
  cell.backingStore = 0;
  return hadValidView;
}

bool Memory::invalidateTensorViews(const View &buffer, bool onlyRestrict) {
  if (!canChangeGuards(*this, buffer))
    return false;
  bool hadValidView = false;
  forEachCell(buffer, [&](Cell &cell) {
    Guard firstGuard = guards[cell.backingStore];
    // A `restrict` view invalidates all earlier ones, and any later one
    // invalidates it, so a valid one is first in the list.
    if (onlyRestrict &&
        !backingStores[firstGuard.tensorBackingStore].isRestrict)
      return;
    hadValidView |= invalidateGuards(cell);
    if (firstGuard.isCloned) {
      cell.backingStore = guards.size();
      guards.push_back({.isCloned = true});
      hold(1);
    }
  });
  return hadValidView;
}

void Memory::checkWriteContract(const View &view, const Cell &cell) {
  if (view.isMemory()) {
    if (guards[cell.backingStore].isCloned)
      fail(Fault::Undefined,
           "writes to the source or result of a bufferization.clone",
           view.storage.get());
    return;
  }
  for (uint32_t id = cell.backingStore; id; id = backingStores[id].parent)
    if (backingStores[id].forbidsWrites)
      fail(Fault::Undefined,
           "writes to an argument whose bufferization.access forbids it");
}

void Memory::checkWriteContracts(const View &view) {
  if (canRead(view))
    forEachCell(view, [&](Cell &cell) { checkWriteContract(view, cell); });
}

void Memory::checkReadContract(const Cell &cell) {
  if (cell.writer != 0)
    return;
  for (uint32_t id = cell.backingStore; id; id = backingStores[id].parent)
    if (backingStores[id].forbidsReads)
      fail(Fault::Undefined,
           "reads an argument whose bufferization.access forbids it");
}

} // namespace bufsmith
