// Run-time values. Tensors, buffers, vectors and complex numbers are all views
// of a storage, so that one function executes an op on tensors and on buffers.

#ifndef BUFSMITH_INTERPRETER_VALUES_H
#define BUFSMITH_INTERPRETER_VALUES_H

#include "interpreter/Types.h"

#include "llvm/ADT/IntrusiveRefCntPtr.h"

#include <vector>

namespace mlir {
class Operation;
} // namespace mlir

namespace bufsmith {

/// The definedness of a scalar, from best to worst. An op yields the worst
/// state that it reads.
enum class State : uint8_t {
  Specified,
  /// Never written. It may become any value.
  Unspecified,
  /// Out of bounds or overflowed: an error once observed.
  Poison,
  /// Parallel iterations wrote different values: an error once observed.
  Raced,
};

/// One scalar and its shadow state.
struct Cell {
  uint64_t bits = 0;
  /// For an element of a tensor, the id of its `Memory::BackingStore`. For an
  /// element of a buffer, the id of its first `Memory::Guard`. 0 if there is
  /// none.
  uint32_t backingStore = 0;
  /// The `Instruction::id` of the op that stored it last, or 0.
  uint32_t writer : 24 = 0;
  State state = State::Unspecified;

  static Cell of(uint64_t bits) {
    return {.bits = bits, .state = State::Specified};
  }
  static Cell poison() { return {.state = State::Poison}; }
  bool isSpecified() const { return state == State::Specified; }
};

/// Returns an empty vector with a capacity of `count` cells. A large one uses
/// huge pages, because page faults otherwise take half of the time on large
/// tensors.
std::vector<Cell> reserveCells(int64_t count);

/// Counts the live cells of one run. It is reference-counted because a cached
/// constant may outlive the run that created it.
struct LiveCellCounter : llvm::RefCountedBase<LiveCellCounter> {
  int64_t cells = 0;
};

struct View;

struct Storage : llvm::RefCountedBase<Storage> {
  enum Origin : uint8_t {
    /// The elements of a tensor or aggregate, which is not memory.
    Value,
    Heap,
    Stack,
    Global,
    Argument,
    /// The buffer that `to_buffer` creates for a tensor that has none.
    Borrowed,
  };

  explicit Storage(LiveCellCounter &counters) : liveCellCounter(&counters) {}
  Storage(const Storage &) = delete;
  Storage &operator=(const Storage &) = delete;
  ~Storage() { liveCellCounter->cells -= std::ssize(cells); }

  /// Replaces the contents by `count` unspecified cells. Does nothing if there
  /// are already `count` cells.
  void reset(int64_t count) {
    if (count == std::ssize(cells))
      return;
    liveCellCounter->cells += count - std::ssize(cells);
    cells = reserveCells(count);
    cells.resize(count);
  }

  llvm::IntrusiveRefCntPtr<LiveCellCounter> liveCellCounter;
  std::vector<Cell> cells;
  Origin origin = Value;
  bool readOnly = false;
  bool freed = false;
  /// Identifies the buffer, in place of an address.
  uint32_t id = 0;
  int64_t bytes = 0;
  mlir::Operation *allocatedBy = nullptr;
  mlir::Operation *freedBy = nullptr;
  /// For the result of a `memref.view`, the bytes that hold its elements.
  /// `cells` then only redirects each access to them.
  llvm::IntrusiveRefCntPtr<View> aliasedBytes;
};

/// The reason why a view must not be accessed. Creating such a view is not a
/// fault, since passes may hoist the op that creates it.
enum class Defect : uint8_t { None, OutOfBounds, WrongType };

/// A view without a defect lies wholly inside its storage.
struct View : llvm::RefCountedBase<View> {
  llvm::IntrusiveRefCntPtr<Storage> storage;
  const TypeInfo *element = nullptr;
  /// `offset` and `strides` are in elements.
  int64_t offset = 0;
  Dims sizes;
  Dims strides;
  mlir::Attribute space;
  Defect defect = Defect::None;
  mlir::Operation *defectiveOp = nullptr;

  size_t rank() const { return sizes.size(); }
  int64_t count() const {
    int64_t product = 1;
    for (int64_t size : sizes)
      product *= size;
    return product;
  }
  bool isMemory() const { return storage->origin != Storage::Value; }
  /// Returns the storage that is allocated and freed.
  Storage &getAllocation() const {
    return storage->aliasedBytes ? *storage->aliasedBytes->storage : *storage;
  }
  bool contains(llvm::ArrayRef<int64_t> index) const {
    if (index.size() != rank())
      return false;
    for (size_t dim = 0; dim < rank(); ++dim)
      if (index[dim] < 0 || index[dim] >= sizes[dim])
        return false;
    return true;
  }
  int64_t position(llvm::ArrayRef<int64_t> index) const {
    int64_t result = offset;
    for (size_t dim = 0; dim < rank(); ++dim)
      result += index[dim] * strides[dim];
    return result;
  }
};

using ViewRef = llvm::IntrusiveRefCntPtr<View>;

/// The run-time value of an SSA value: a scalar, or else a view.
struct Datum {
  Cell cell;
  ViewRef view;

  Datum() = default;
  Datum(Cell cell) : cell(cell) {}
  Datum(ViewRef view) : view(std::move(view)) {}
  static Datum of(int64_t integer) { return Cell::of(integer); }
};

using Datums = llvm::SmallVector<Datum, 4>;

/// Advances `index` in row-major order. Returns false after the last index.
inline bool advance(Dims &index, llvm::ArrayRef<int64_t> sizes) {
  for (size_t dim = sizes.size(); dim-- > 0;) {
    if (++index[dim] < sizes[dim])
      return true;
    index[dim] = 0;
  }
  return false;
}

template <typename Visitor>
void forEachIndex(llvm::ArrayRef<int64_t> sizes, Visitor visit) {
  if (llvm::any_of(sizes, [](int64_t size) { return size <= 0; }))
    return;
  Dims index(sizes.size(), 0);
  do
    visit(std::as_const(index));
  while (advance(index, sizes));
}

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_VALUES_H
