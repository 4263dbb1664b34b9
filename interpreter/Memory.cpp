// Allocation and deallocation of tensors and buffers.

#include "interpreter/Memory.h"

#include "interpreter/Views.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"
#include "llvm/Support/CheckedArithmetic.h"

#include <sys/mman.h>

using namespace mlir;

namespace bufsmith {

constexpr int64_t kStackAlignment = 16;

std::vector<Cell> reserveCells(int64_t count) {
  constexpr size_t kHugePageBytes = 2 << 20;
  std::vector<Cell> cells;
  cells.reserve(count);
  void *start = cells.data();
  size_t bytes = count * sizeof(Cell);
  if (std::align(kHugePageBytes, kHugePageBytes, start, bytes))
    madvise(start, llvm::alignDown(bytes, kHugePageBytes), MADV_HUGEPAGE);
  return cells;
}

Fault &Memory::fail(Fault::Kind kind, const Twine &message, Storage *buffer) {
  if (fault)
    return laterFault;
  fault = Fault{.kind = kind, .message = message.str(), .op = op};
  if (buffer) {
    fault->allocatedBy = buffer->allocatedBy;
    fault->freedBy = buffer->freedBy;
  }
  return *fault;
}

bool Memory::spend(int64_t amount) {
  if (amount > limits.work - work)
    fail(Fault::Limit, "computes or moves more than the limit of " +
                           Twine(limits.work) + " elements");
  else
    work += amount;
  return !failed();
}

bool Memory::hasCapacityFor(int64_t cells) {
  if (cells > limits.liveCells - liveCellCounter->cells)
    fail(Fault::Limit, "holds more than the limit of " +
                           Twine(limits.liveCells) + " live elements");
  return !failed();
}

bool Memory::hold(int64_t cells) {
  liveCellCounter->cells += cells;
  return hasCapacityFor(0);
}

std::optional<int64_t> Memory::countCells(const TypeInfo &element,
                                          ArrayRef<int64_t> sizes) {
  if (llvm::any_of(sizes, [](int64_t size) { return size < 0; })) {
    fail(Fault::Undefined, "negative size in " + printDims(sizes));
    return std::nullopt;
  }
  // Ops also loop over the other dimensions of an empty value.
  std::optional<int64_t> count = element.lanes;
  for (int64_t size : sizes)
    if (count && size > 0)
      count = llvm::checkedMul(*count, size);
  if (!count || *count > limits.cells)
    fail(Fault::Limit, "a value of shape " + printDims(sizes) +
                           " passes the limit of " + Twine(limits.cells) +
                           " elements");
  if (llvm::is_contained(sizes, 0))
    count = 0;
  return count && hasCapacityFor(*count) && spend(*count) ? count
                                                          : std::nullopt;
}

ViewRef Memory::makeValue(const TypeInfo &element, ArrayRef<int64_t> sizes) {
  auto view = llvm::makeIntrusiveRefCnt<View>();
  view->storage = llvm::makeIntrusiveRefCnt<Storage>(*liveCellCounter);
  view->element = &element;
  std::optional<int64_t> count = countCells(element, sizes);
  view->sizes = count ? Dims(sizes) : Dims(sizes.size(), 0);
  view->strides = getDenseStrides(view->sizes);
  view->storage->reset(count.value_or(element.lanes));
  return view;
}

ViewRef Memory::makePoison(const TypeInfo &element, ArrayRef<int64_t> sizes) {
  wentOutOfBounds = true;
  ViewRef view = makeValue(element, sizes);
  llvm::fill(view->storage->cells, Cell::poison());
  return view;
}

/// Gives `view` the layout of `type`, and returns the number of elements that
/// it spans.
static int64_t applyLayout(View &view, const TypeInfo &type, int64_t gap) {
  view.offset = ShapedType::isDynamic(type.offset) ? gap : type.offset;
  if (type.strides.empty())
    return view.offset + view.count();
  int64_t span = 1;
  auto setStride = [&](size_t dim, int64_t stride) {
    view.strides[dim] = stride;
    span = llvm::checkedMulAdd(std::max<int64_t>(view.sizes[dim] - 1, 0),
                               stride, span)
               .value_or(INT32_MAX);
  };
  for (size_t dim = 0; dim < view.rank(); ++dim)
    if (ShapedType::isStatic(type.strides[dim]))
      setStride(dim, type.strides[dim]);
  for (size_t dim = view.rank(); dim-- > 0;)
    if (ShapedType::isDynamic(type.strides[dim]))
      setStride(dim, span + gap);
  // The padding after the last row belongs to the buffer: `flatten-memref`
  // makes a view that includes it.
  for (auto [size, stride] : llvm::zip(view.sizes, view.strides))
    if (size > 1 && view.count() > 0)
      span = std::max(span, llvm::checkedMul(size, stride).value_or(span));
  return llvm::checkedAdd(view.offset, span).value_or(INT64_MAX);
}

ViewRef Memory::allocate(const TypeInfo &type, ArrayRef<int64_t> sizes,
                         Storage::Origin origin, int64_t gap) {
  ViewRef view = makeValue(*type.element, sizes);
  auto isNegative = [](int64_t value) {
    return ShapedType::isStatic(value) && value < 0;
  };
  if (isNegative(type.offset) || llvm::any_of(type.strides, isNegative))
    fail(Fault::Unsupported, "a new buffer with a negative stride or offset");
  if (type.ranked && type.shape.size() != sizes.size())
    fail(Fault::WrongType, "a buffer's rank contradicts its type");
  Storage &buffer = *view->storage;
  if (!failed()) {
    int64_t span = applyLayout(*view, type, gap);
    if (auto count = countCells(*type.element, {span}))
      buffer.reset(*count);
  }
  view->space = type.space;
  buffer.origin = origin;
  buffer.id = buffers.size() + 1;
  buffer.bytes = view->count() * type.element->bytes;
  buffer.allocatedBy = op;
  buffers.push_back(view->storage);
  hold(llvm::divideCeil(sizeof(Storage), sizeof(Cell)));
  if (origin == Storage::Stack) {
    stack.push_back(&buffer);
    stackBytes += llvm::alignToPowerOf2(buffer.bytes, kStackAlignment);
    peakStackBytes = std::max(peakStackBytes, stackBytes);
    if (stackBytes > limits.stackBytes)
      fail(Fault::StackOverflow,
           "needs more than " + Twine(limits.stackBytes >> 20) +
               " MiB of stack, because the lowering to LLVM keeps each alloca "
               "until its function or alloca_scope ends");
  }
  if (origin == Storage::Heap) {
    ++allocations.count;
    allocations.bytes += buffer.bytes;
    liveBytes += buffer.bytes;
    allocations.peakBytes = std::max(allocations.peakBytes, liveBytes);
  }
  return view;
}

void Memory::releaseBuffer(Storage &buffer) {
  buffer.freed = true;
  buffer.freedBy = op;
  // A running structured op or parallel loop may still hold positions in
  // `buffer`.
  if (activeStructuredOpCount == 0 && !races.isActive())
    buffer.reset(0);
}

StringRef Memory::describeOrigin(const Storage &buffer) {
  switch (buffer.origin) {
  case Storage::Stack:
    return "a stack buffer";
  case Storage::Global:
    return buffer.readOnly ? "a constant" : "a global";
  case Storage::Argument:
    return buffer.readOnly ? "an argument that is not writable" : "an argument";
  default:
    return "the buffer of a tensor";
  }
}

static bool usesGPUAllocator(Operation *op) {
  return op->getName().getDialectNamespace() == "gpu";
}

void Memory::free(const View &view) {
  Storage &buffer = view.getAllocation();
  if (buffer.origin != Storage::Heap) {
    fail(Fault::BadFree,
         "frees " + describeOrigin(buffer) + ", which it does not own",
         &buffer);
  } else if (buffer.freed) {
    fail(Fault::DoubleFree, "frees a buffer twice", &buffer);
  } else if (usesGPUAllocator(op) != usesGPUAllocator(buffer.allocatedBy)) {
    fail(Fault::BadFree, "frees a buffer of another allocator", &buffer);
  } else {
    releaseBuffer(buffer);
    liveBytes -= buffer.bytes;
  }
}

void Memory::releaseStack(size_t mark) {
  while (stack.size() > mark)
    releaseBuffer(*stack.pop_back_val());
}

} // namespace bufsmith
