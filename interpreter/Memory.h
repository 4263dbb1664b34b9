// Shadow memory: every access to a tensor or buffer goes through here.

#ifndef BUFSMITH_INTERPRETER_MEMORY_H
#define BUFSMITH_INTERPRETER_MEMORY_H

#include "interpreter/Fault.h"
#include "interpreter/Races.h"
#include "interpreter/Values.h"

#include "mlir/IR/Location.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/Twine.h"

#include <functional>
#include <optional>

namespace bufsmith {

/// Called for every scalar that an op reads from a tensor or buffer.
using ReadObserver = std::function<void(mlir::Operation *reader, const Cell &,
                                        const ScalarFormat &)>;

using UnspecifiedCopies = llvm::SmallDenseSet<mlir::Location, 2>;

/// Only the first fault is recorded. Every method stays safe to call after a
/// fault, so an op need not check after each access.
class Memory {
public:
  /// The memory that backs elements of a source program's tensor: a buffer
  /// under `to_tensor`, an `alloc_tensor`, or one element of a shared output.
  /// Slices and updates inherit it, so that misuse is detected through any
  /// alias.
  struct BackingStore {
    uint32_t parent = 0;
    /// For a shared output, the nesting depth of its parallel loop.
    std::optional<size_t> sharedBy;
    bool released = false;
    Storage *buffer = nullptr;
    /// Set once an element of `buffer` that backs the tensor is written or
    /// viewed by another tensor.
    bool isStale = false;
    bool isRestrict = false;
    /// Set if it represents an argument with `bufferization.access`.
    bool isArgument = false;
    /// Applies to the elements that were not written since the call.
    bool forbidsReads = false;
    bool forbidsWrites = false;
  };

  explicit Memory(const Limits &limits) : limits(limits) {}

  Fault &fail(Fault::Kind kind, const llvm::Twine &message,
              Storage *buffer = nullptr);
  bool failed() const { return fault.has_value(); }
  /// Adds `amount` to `work`. Returns false if the run must stop.
  bool spend(int64_t amount);
  /// Counts `cells` as live until the run ends. Returns false if the run must
  /// stop.
  bool hold(int64_t cells);
  /// Returns the cell count of a value with `element` type and `sizes`, and
  /// adds it to `work`. Fails and returns `std::nullopt` if a size is negative
  /// or a limit is exceeded.
  std::optional<int64_t> countCells(const TypeInfo &element,
                                    llvm::ArrayRef<int64_t> sizes);

  /// Returns a new tensor or aggregate of unspecified elements.
  ViewRef makeValue(const TypeInfo &element, llvm::ArrayRef<int64_t> sizes);
  ViewRef makePoison(const TypeInfo &element, llvm::ArrayRef<int64_t> sizes);
  /// Returns a new buffer with the layout and memory space of `type`. Dynamic
  /// strides and offsets leave `gap` unused elements, so that code which
  /// ignores the layout is detected.
  ViewRef allocate(const TypeInfo &type, llvm::ArrayRef<int64_t> sizes,
                   Storage::Origin origin, int64_t gap = 0);
  /// Returns a dense buffer of `type` whose elements are stored in `bytes`, a
  /// 1-D buffer of `i8`, from `byteShift` on.
  ViewRef reinterpretBytes(const View &bytes, int64_t byteShift,
                           const TypeInfo &type, llvm::ArrayRef<int64_t> sizes);
  void free(const View &view);
  /// `releaseStack` frees the stack buffers allocated since `stackMark`
  /// returned its `mark`.
  size_t stackMark() const { return stack.size(); }
  void releaseStack(size_t mark);

  bool canRead(const View &view);
  bool canWrite(const View &view);
  /// `loadAt` and `storeAt` check nothing: `view` must have passed `canRead` or
  /// `canWrite`, and `position` must be in bounds.
  Datum loadAt(const View &view, int64_t position) {
    if (view.element->kind == TypeInfo::Scalar)
      return read(view, position);
    return loadComposite(view, position);
  }
  void storeAt(const View &view, int64_t position, const Datum &value) {
    if (view.element->kind == TypeInfo::Scalar)
      write(view, position, value.cell);
    else
      storeComposite(view, position, value);
  }
  /// `load` and `store` check `view` and `index`.
  Datum load(const View &view, llvm::ArrayRef<int64_t> index);
  void store(const View &view, llvm::ArrayRef<int64_t> index,
             const Datum &value);
  /// Copies the elements of `from` to `to`, which must have the same shape. A
  /// copy between buffers is counted in `allocations`, and must not overlap
  /// unless each element is copied onto itself.
  void copy(const View &from, const View &to);
  /// Returns the elements of `view` as a new dense tensor. This counts as an
  /// access only if `view` is a buffer.
  ViewRef snapshot(const View &view);
  /// Returns `tensor` if nothing else refers to it, or else a snapshot of it.
  ViewRef makeUnique(ViewRef tensor);
  /// Makes the elements of `view` unspecified, without recording an access.
  void forget(const View &view);

  uint32_t addBackingStore(const BackingStore &backingStore);
  BackingStore &getBackingStore(uint32_t id) { return backingStores[id]; }
  /// Makes `tensorBackingStore` stale once an element of `buffer` is written.
  void addTensorView(const View &buffer, uint32_t tensorBackingStore);
  /// Makes the tensors that overlap `buffer` stale; with `onlyRestrict`, only
  /// the `restrict` ones. Returns true if one of them was not stale yet.
  bool invalidateTensorViews(const View &buffer, bool onlyRestrict = false);
  /// Makes a write to an element of `buffer` undefined.
  void markCloned(const View &buffer);
  /// Fails if `view` may not be written, without writing it.
  void checkWriteContracts(const View &view);
  size_t nextParallelLoop() const { return races.getDepth(); }
  void enterParallel() { races.enterLoop(); }
  void setIteration(int64_t iteration) { races.setIteration(iteration); }
  void leaveParallel();
  /// Calls `access`, whose loads and stores do not race.
  void runAtomically(llvm::function_ref<void()> access);

  llvm::ArrayRef<llvm::IntrusiveRefCntPtr<Storage>> allBuffers() const {
    return buffers;
  }

  const Limits limits;
  std::optional<Fault> fault;
  /// The op that is running, and its `Instruction::id`.
  mlir::Operation *op = nullptr;
  uint32_t writer = 0;
  ReadObserver observer;
  /// Ops that are known to race. A value that they read is an error only once
  /// it is observed.
  llvm::SmallPtrSet<mlir::Operation *, 2> racingReaders;
  /// The locations of the source ops that have copied only unspecified data.
  UnspecifiedCopies unspecifiedCopies;
  Allocations allocations;
  int64_t work = 0;
  /// The number of structured ops that are running a body between `loadAt` or
  /// `storeAt` calls.
  int activeStructuredOpCount = 0;
  /// Set once a tensor op has gone out of bounds, observed or not.
  bool wentOutOfBounds = false;
  /// The size of the allocas that the lowering to LLVM would still hold. It
  /// pops them only at the end of a function or a `memref.alloca_scope`.
  int64_t stackBytes = 0;
  int64_t peakStackBytes = 0;

private:
  /// The effect of a write to an element of a source program's buffer. The
  /// guards of an element form a linked list that starts at its
  /// `Cell::backingStore`.
  struct Guard {
    uint32_t next = 0;
    uint32_t tensorBackingStore = 0;
    /// Set on the first guard of a list if it is set on any guard of the list.
    bool isCloned = false;
  };

  void addGuard(const View &buffer, Guard guard);
  bool invalidateGuards(Cell &cell);
  void checkWriteContract(const View &view, const Cell &cell);
  void checkReadContract(const Cell &cell);
  Cell read(const View &view, int64_t position) {
    Cell cell = view.storage->cells[position];
    if (cell.backingStore || races.isActive() || observer)
      recordRead(view, position, cell);
    cell.backingStore = 0;
    return cell;
  }
  void write(const View &view, int64_t position, Cell value) {
    Cell &cell = view.storage->cells[position];
    if (cell.backingStore || races.isActive())
      recordWrite(view, position, value);
    value.backingStore = cell.backingStore;
    value.writer = writer;
    cell = value;
  }
  void recordRead(const View &view, int64_t position, Cell &cell);
  void recordWrite(const View &view, int64_t position, const Cell &value);
  Cell readAliasedBytes(const View &view, int64_t position);
  void writeAliasedBytes(const View &view, int64_t position, const Cell &value);
  void recordBackingStoreAccess(uint32_t id, bool isWrite);
  Fault &reportRace(mlir::Operation *other, Storage *buffer);
  Datum loadComposite(const View &view, int64_t position);
  void storeComposite(const View &view, int64_t position, const Datum &value);
  bool checkIndex(const View &view, llvm::ArrayRef<int64_t> index);
  bool checkOverlap(const View &from, const View &to);
  bool hasCapacityFor(int64_t cells);
  void releaseBuffer(Storage &buffer);
  static llvm::StringRef describeOrigin(const Storage &buffer);

  std::vector<llvm::IntrusiveRefCntPtr<Storage>> buffers;
  llvm::SmallVector<Storage *> stack;
  /// A buffer of buffers stores indices into this table.
  std::vector<ViewRef> handles;
  llvm::SmallVector<BackingStore, 1> backingStores{1};
  llvm::SmallVector<Guard, 1> guards{1};
  RaceDetector races;
  Fault laterFault;
  int64_t liveBytes = 0;
  llvm::IntrusiveRefCntPtr<LiveCellCounter> liveCellCounter =
      llvm::makeIntrusiveRefCnt<LiveCellCounter>();
};

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_MEMORY_H
