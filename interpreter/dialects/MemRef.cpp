#include "interpreter/dialects/Dialects.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/SaveAndRestore.h"

#include <numeric>

using namespace mlir;

namespace bufsmith {
namespace {

ViewRef makeAlias(Step &step) {
  if (!step.operandType(0).isStrided)
    step.fail(Fault::Unsupported,
              "the op is not modelled on a layout without strides");
  return llvm::makeIntrusiveRefCnt<View>(*step.operand(0).view);
}

void markDefect(View &view, Defect defect) {
  if (view.defect == Defect::None)
    view.defect = defect;
}

template <typename Op, Storage::Origin origin>
void runAlloc(Step &step) {
  auto op = step.as<Op>();
  const TypeInfo &type = step.resultType();
  if (!op.getSymbolOperands().empty() && type.isStrided)
    return step.fail(Fault::Unsupported, "layout symbols are not modelled");
  step.set(step.memory.allocate(
      type, step.mixed(type.shape, op.getDynamicSizes()), origin));
}

void runRealloc(Step &step) {
  const TypeInfo &type = step.resultType();
  const View &source = *step.operand(0).view;
  Dims sizes = step.mixed(type.shape, step.op()->getOperands().drop_front());
  ViewRef result = step.memory.allocate(type, sizes, Storage::Heap);
  Slice preservedSlice{
      {0}, {std::min(source.sizes[0], result->sizes[0])}, {1}, {false}};
  step.memory.copy(*makeSlice(source, preservedSlice),
                   *makeSlice(*result, preservedSlice));
  step.memory.free(source);
  step.set(std::move(result));
}

void runGetGlobal(Step &step) {
  step.set(step.machine.getGlobal(step.cached([&] {
    return step.machine.program.symbolTables.lookupNearestSymbolFrom(
        step.op(), step.as<memref::GetGlobalOp>().getNameAttr());
  })));
}

/// Returns a mask of the unit dimensions whose strides the result type of `op`
/// omits, or an empty mask if the strides do not determine them. Of several
/// dimensions with the same stride, the last are kept.
SmallVector<bool, 4> findDroppedDims(memref::SubViewOp op) {
  MemRefType fullType = memref::SubViewOp::inferResultType(
      op.getSourceType(), op.getStaticOffsets(), op.getStaticSizes(),
      op.getStaticStrides());
  MemRefType reducedType = op.getType();
  SmallVector<int64_t> fullStrides = fullType.getStridesAndOffset().first;
  SmallVector<int64_t> keptStrides = reducedType.getStridesAndOffset().first;
  SmallVector<bool, 4> dropped(fullType.getRank());
  int64_t keptCount = reducedType.getRank();
  for (int64_t dim = fullType.getRank(); dim-- > 0;) {
    if (keptCount > 0 &&
        fullType.getDimSize(dim) == reducedType.getDimSize(keptCount - 1) &&
        fullStrides[dim] == keptStrides[keptCount - 1])
      --keptCount;
    else if (fullType.getDimSize(dim) == 1)
      dropped[dim] = true;
    else
      return {};
  }
  if (keptCount > 0)
    return {};
  return dropped;
}

void runSubView(Step &step) {
  auto op = step.as<memref::SubViewOp>();
  Slice slice = step.slice(op, step.resultType());
  // Sizes alone are ambiguous only if one unit dimension is dropped and
  // another is kept.
  if (llvm::is_contained(slice.dropped, true) &&
      llvm::is_contained(step.resultType().shape, 1))
    if (const auto &dropped = step.cached([&] { return findDroppedDims(op); });
        !dropped.empty())
      slice.dropped = dropped;
  step.set(makeSlice(*step.operand(0).view, slice));
}

void runLoad(Step &step) {
  auto op = step.as<memref::LoadOp>();
  const View &buffer = *step.operand(0).view;
  Dims index = step.integers(op.getIndices());
  checkAlignment(step, buffer, index, op.getAlignment());
  step.set(step.memory.load(buffer, index));
}

void runStore(Step &step) {
  auto op = step.as<memref::StoreOp>();
  const View &buffer = *step.operand(1).view;
  Dims index = step.integers(op.getIndices());
  checkAlignment(step, buffer, index, op.getAlignment());
  step.memory.store(buffer, index, step.operand(0));
}

void runAssumeAlignment(Step &step) {
  const View &buffer = *step.operand(0).view;
  checkAlignment(step, buffer, Dims(buffer.rank(), 0),
                 step.as<memref::AssumeAlignmentOp>().getAlignment());
  step.set(step.operand(0));
}

void reinterpretView(Step &step, int64_t offset, Dims sizes, Dims strides) {
  ViewRef result = makeAlias(step);
  std::optional<int64_t> count = getCheckedCount(sizes);
  if (!count)
    return step.fail(Fault::Undefined, "invalid sizes " + printDims(sizes));
  std::array<std::optional<int64_t>, 2> extremePositions{offset, offset};
  for (auto [size, stride] : llvm::zip(sizes, strides))
    if (std::optional<int64_t> &extreme = extremePositions[stride > 0])
      extreme = llvm::checkedMulAdd(size - 1, stride, *extreme);
  auto capacity = static_cast<int64_t>(result->storage->cells.size()) /
                  result->element->lanes;
  bool fits = extremePositions[0].value_or(-1) >= 0 &&
              extremePositions[1].value_or(capacity) < capacity;
  result->defect = Defect::None;
  if (!fits && *count > 0 && !result->storage->freed)
    result->defect = Defect::OutOfBounds;
  result->offset = offset;
  result->sizes = std::move(sizes);
  result->strides = std::move(strides);
  step.set(std::move(result));
}

void runReinterpretCast(Step &step) {
  auto op = step.as<memref::ReinterpretCastOp>();
  reinterpretView(step,
                  step.mixed(op.getStaticOffsets(), op.getOffsets()).front(),
                  step.mixed(op.getStaticSizes(), op.getSizes()),
                  step.mixed(op.getStaticStrides(), op.getStrides()));
}

void runReshape(Step &step) {
  ViewRef result = makeAlias(step);
  Dims sizes = readShape(step, *step.operand(1).view);
  if (getCheckedCount(sizes) != result->count())
    return step.fail(Fault::Undefined, "reshapes " + printDims(result->sizes) +
                                           " to " + printDims(sizes));
  if (!isContiguous(*result))
    markDefect(*result, Defect::WrongType);
  result->strides = getDenseStrides(sizes);
  result->sizes = std::move(sizes);
  step.set(std::move(result));
}

void runCollapseShape(Step &step) {
  const View &source = *step.operand(0).view;
  ViewRef result = makeAlias(step);
  result->sizes.clear();
  result->strides.clear();
  for (const ReassociationIndices &group :
       step.as<memref::CollapseShapeOp>().getReassociationIndices()) {
    int64_t size = 1;
    int64_t stride = source.strides[group.back()];
    for (int64_t dim : llvm::reverse(group)) {
      if (size == 1)
        stride = source.sizes[dim] == 1 ? stride : source.strides[dim];
      else if (source.sizes[dim] != 1 && source.count() > 0 &&
               source.strides[dim] != size * stride)
        markDefect(*result, Defect::WrongType);
      size *= source.sizes[dim];
    }
    result->sizes.push_back(size);
    result->strides.push_back(stride);
  }
  step.set(std::move(result));
}

void runExpandShape(Step &step) {
  auto op = step.as<memref::ExpandShapeOp>();
  const View &source = *step.operand(0).view;
  ViewRef result = makeAlias(step);
  result->sizes = step.mixed(op.getStaticOutputShape(), op.getOutputShape());
  result->strides.assign(result->rank(), 1);
  for (auto [dim, group] : llvm::enumerate(op.getReassociationIndices())) {
    auto sizes = ArrayRef(result->sizes).slice(group.front(), group.size());
    if (getCheckedCount(sizes) != source.sizes[dim])
      return step.fail(Fault::Undefined,
                       "the output shape does not fit the source");
    for (auto [expanded, stride] : llvm::zip(group, getDenseStrides(sizes)))
      result->strides[expanded] = stride * source.strides[dim];
  }
  step.set(std::move(result));
}

void runTranspose(Step &step) {
  AffineMap map = step.as<memref::TransposeOp>().getPermutation();
  const View &source = *step.operand(0).view;
  ViewRef result = makeAlias(step);
  for (size_t dim = 0; dim < source.rank(); ++dim) {
    result->sizes[dim] = source.sizes[map.getDimPosition(dim)];
    result->strides[dim] = source.strides[map.getDimPosition(dim)];
  }
  step.set(std::move(result));
}

void runExtractStridedMetadata(Step &step) {
  const View &source = *step.operand(0).view;
  ViewRef base = makeAlias(step);
  base->offset = 0;
  base->sizes.clear();
  base->strides.clear();
  base->defect =
      base->storage->cells.empty() ? Defect::OutOfBounds : Defect::None;
  Datums results{base, Datum::of(source.offset)};
  for (int64_t value :
       llvm::concat<const int64_t>(source.sizes, source.strides))
    results.push_back(Datum::of(value));
  step.setAll(std::move(results));
}

void runView(Step &step) {
  auto op = step.as<memref::ViewOp>();
  const TypeInfo &type = step.resultType();
  const TypeInfo &element = *type.element;
  // LLVM packs narrow lanes, and pads a vector to a power of two.
  if (element.kind == TypeInfo::Buffer || !llvm::isPowerOf2_64(element.bytes) ||
      (element.lanes > 1 && element.format.width % 8 != 0))
    return step.fail(Fault::Unsupported,
                     "the bytes of this element type are not modelled");
  step.set(step.memory.reinterpretBytes(step.view(op.getSource()),
                                        step.integer(op.getByteShift()), type,
                                        step.mixed(type.shape, op.getSizes())));
}

void runDistinctObjects(Step &step) {
  SmallPtrSet<Storage *, 4> allocations;
  for (unsigned i = 0; i < step.numOperands(); ++i)
    if (!allocations.insert(&step.operand(i).view->getAllocation()).second)
      return step.fail(Fault::Unsupported,
                       "operands that share an allocation are not modelled");
  step.setAll(step.takeAll());
}

void runDMAStart(Step &step) {
  auto op = step.as<memref::DmaStartOp>();
  copyDMAElements(
      step, step.view(op.getSrcMemRef()), step.integers(op.getSrcIndices()),
      step.view(op.getDstMemRef()), step.integers(op.getDstIndices()),
      step.integer(op.getNumElements()), op.isStrided());
}

/// Returns the `count` elements of the contiguous `buffer` from `index` on.
ViewRef getElementRange(const View &buffer, const Dims &index, int64_t count) {
  View flat = buffer;
  flat.sizes = {buffer.count()};
  flat.strides = {1};
  int64_t start = -1;
  if (buffer.contains(index))
    start = buffer.position(index) - buffer.offset;
  return makeSlice(flat, {{start}, {count}, {1}, {false}});
}

} // namespace

void copyDMAElements(Step &step, const View &source, const Dims &sourceIndex,
                     const View &target, const Dims &targetIndex, int64_t count,
                     bool isStrided) {
  if (isStrided || !isContiguous(source) || !isContiguous(target) ||
      source.element != target.element)
    return step.fail(
        Fault::Unsupported,
        "only a contiguous transfer of one element type is modelled");
  step.memory.copy(*getElementRange(source, sourceIndex, count),
                   *getElementRange(target, targetIndex, count));
}

void checkAlignment(Step &step, const View &view, ArrayRef<int64_t> index,
                    std::optional<uint64_t> alignment) {
  if (!alignment || step.machine.level != Level::Source ||
      !view.storage->allocatedBy || view.defect != Defect::None ||
      !view.contains(index))
    return;
  auto baseAlignment =
      view.storage->allocatedBy->getAttrOfType<IntegerAttr>("alignment");
  if (!baseAlignment || baseAlignment.getInt() <= 0)
    return;
  uint64_t byteOffset = view.position(index) * view.element->bytes;
  if (byteOffset %
          std::gcd<uint64_t, uint64_t>(*alignment, baseAlignment.getInt()) !=
      0)
    step.fail(Fault::Undefined, "byte offset " + Twine(byteOffset) +
                                    " contradicts alignment " +
                                    Twine(*alignment));
}

void defineMemRef(Semantics &semantics) {
  semantics.define("memref.alloc", runAlloc<memref::AllocOp, Storage::Heap>);
  semantics.define("memref.alloca", runAlloc<memref::AllocaOp, Storage::Stack>);
  semantics.define("memref.realloc", runRealloc);
  semantics.define("memref.dealloc",
                   [](Step &step) { step.memory.free(*step.operand(0).view); });
  semantics.define("memref.alloca_scope", [](Step &step) {
    llvm::SaveAndRestore stackBytesGuard(step.memory.stackBytes);
    runOnce(step);
  });
  semantics.define("memref.alloca_scope.return", leaveRegion);
  semantics.define("memref.get_global", runGetGlobal);
  semantics.define("memref.load", runLoad);
  semantics.define("memref.store", runStore);
  semantics.define("memref.copy", [](Step &step) {
    step.memory.copy(*step.operand(0).view, *step.operand(1).view);
  });
  semantics.define("memref.assume_alignment", runAssumeAlignment);
  semantics.define("memref.cast",
                   [](Step &step) { step.set(step.operand(0)); });
  semantics.define("memref.memory_space_cast", [](Step &step) {
    ViewRef result = makeAlias(step);
    result->space = step.resultType().space;
    step.set(std::move(result));
  });
  semantics.define("memref.prefetch", ignoreOp);
  semantics.define("memref.dma_start", runDMAStart);
  semantics.define("memref.dma_wait", ignoreOp);
  semantics.define("memref.distinct_objects", runDistinctObjects);
  semantics.define("memref.view", runView);
  semantics.define("memref.subview", runSubView);
  semantics.define("memref.reinterpret_cast", runReinterpretCast);
  semantics.define("memref.reshape", runReshape);
  semantics.define("memref.collapse_shape", runCollapseShape);
  semantics.define("memref.expand_shape", runExpandShape);
  semantics.define("memref.transpose", runTranspose);
  semantics.define("memref.dim", runDim);
  semantics.define("memref.rank", runRank);
  semantics.define("memref.extract_strided_metadata",
                   runExtractStridedMetadata);
  semantics.define("memref.extract_aligned_pointer_as_index", [](Step &step) {
    step.machine.hasReadAddress = true;
    step.set(Cell::of(uint64_t{step.operand(0).view->storage->id} << 32));
  });
}

} // namespace bufsmith
