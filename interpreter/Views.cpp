#include "interpreter/Views.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace bufsmith {

bool fitsWithin(int64_t offset, int64_t size, int64_t stride, int64_t bound) {
  if (size <= 0)
    return size == 0;
  std::optional<int64_t> last = llvm::checkedMulAdd(size - 1, stride, offset);
  return offset >= 0 && offset < bound && last && *last >= 0 && *last < bound;
}

ViewRef makeSlice(const View &view, const Slice &slice) {
  auto result = llvm::makeIntrusiveRefCnt<View>(view);
  result->sizes.clear();
  result->strides.clear();
  bool fits = true;
  for (size_t dim = 0; dim < slice.sizes.size(); ++dim) {
    fits &= slice.strides[dim] != 0 &&
            fitsWithin(slice.offsets[dim], slice.sizes[dim], slice.strides[dim],
                       view.sizes[dim]);
    // Unsigned, because a slice that is empty or does not fit may overflow.
    auto stride = static_cast<uint64_t>(view.strides[dim]);
    result->offset =
        static_cast<int64_t>(result->offset + (slice.offsets[dim] * stride));
    if (slice.dropped[dim])
      continue;
    result->sizes.push_back(std::max<int64_t>(slice.sizes[dim], 0));
    result->strides.push_back(
        static_cast<int64_t>(slice.strides[dim] * stride));
  }
  if (!fits && result->defect == Defect::None)
    result->defect = Defect::OutOfBounds;
  return result;
}

std::optional<int64_t> getCheckedCount(ArrayRef<int64_t> sizes) {
  int64_t count = 1;
  for (int64_t size : sizes)
    if (size < 0 || llvm::MulOverflow(count, size, count))
      return std::nullopt;
  return count;
}

Dims getDenseStrides(ArrayRef<int64_t> sizes) {
  Dims strides(sizes.size());
  uint64_t stride = 1;
  for (size_t dim = sizes.size(); dim-- > 0;) {
    strides[dim] = static_cast<int64_t>(stride);
    stride *= sizes[dim];
  }
  return strides;
}

bool isContiguous(const View &view) {
  int64_t stride = 1;
  for (size_t dim = view.rank(); dim-- > 0;) {
    if (view.sizes[dim] > 1 && view.strides[dim] != stride)
      return view.count() == 0;
    stride *= view.sizes[dim];
  }
  return true;
}

static bool matchesDeclaredValue(int64_t declaredValue, int64_t actualValue) {
  return ShapedType::isDynamic(declaredValue) || declaredValue == actualValue;
}

bool conformsToType(const View &view, const TypeInfo &type) {
  bool isBuffer = type.kind == TypeInfo::Buffer;
  if (isBuffer && view.space != type.space)
    return false;
  if (!type.ranked)
    return true;
  if (!llvm::equal(type.shape, view.sizes, matchesDeclaredValue))
    return false;
  if (!isBuffer || view.count() == 0)
    return true;
  if (!matchesDeclaredValue(type.offset, view.offset))
    return false;
  if (type.strides.empty())
    return isContiguous(view);
  for (size_t dim = 0; dim < view.rank(); ++dim)
    if (view.sizes[dim] > 1 &&
        !matchesDeclaredValue(type.strides[dim], view.strides[dim]))
      return false;
  return true;
}

std::string printDims(ArrayRef<int64_t> dims) {
  return llvm::formatv("[{0}]", llvm::make_range(dims.begin(), dims.end()));
}

std::string printGeometry(const View &view) {
  std::string text;
  llvm::raw_string_ostream os(text);
  os << "sizes " << printDims(view.sizes) << ", strides "
     << printDims(view.strides) << ", offset " << view.offset;
  if (view.space)
    os << ", memory space " << view.space;
  return text;
}

} // namespace bufsmith
