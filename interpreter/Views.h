// The geometry of views: slices, reshapes and layouts.

#ifndef BUFSMITH_INTERPRETER_VIEWS_H
#define BUFSMITH_INTERPRETER_VIEWS_H

#include "interpreter/Values.h"

#include <string>

namespace bufsmith {

struct Slice {
  Dims offsets;
  Dims sizes;
  Dims strides;
  /// The unit dimensions that a rank-reducing slice leaves out.
  llvm::SmallVector<bool, 4> dropped;
};

/// Returns true if `offset + i * stride` lies in [0, bound) for all i below
/// `size`.
bool fitsWithin(int64_t offset, int64_t size, int64_t stride, int64_t bound);

/// Returns the part of `view` that `slice` selects, with a defect if it is out
/// of bounds.
ViewRef makeSlice(const View &view, const Slice &slice);

/// Returns the product of `sizes`, or `std::nullopt` if a size is negative or
/// the product overflows.
std::optional<int64_t> getCheckedCount(llvm::ArrayRef<int64_t> sizes);

Dims getDenseStrides(llvm::ArrayRef<int64_t> sizes);

/// Returns true if the elements of `view` are adjacent and in row-major order.
bool isContiguous(const View &view);

/// Calls `visit` with the position of each element of `view`, in row-major
/// order.
template <typename Visitor>
void forEachPosition(const View &view, Visitor visit) {
  // With a single call of `visit`, the compiler inlines it.
  Dims rows = view.sizes;
  int64_t length = rows.empty() ? 1 : std::exchange(rows.back(), 1);
  int64_t stride = rows.empty() ? 0 : view.strides.back();
  if (length > 0)
    forEachIndex(rows, [&](const Dims &index) {
      int64_t first = view.position(index);
      for (int64_t column = 0; column < length; ++column)
        visit(first + (column * stride));
    });
}

/// Returns true if `view` has the shape of `type` and, for a buffer type, its
/// layout and memory space. A stride that no access can use is ignored.
bool conformsToType(const View &view, const TypeInfo &type);

std::string printDims(llvm::ArrayRef<int64_t> dims);
std::string printGeometry(const View &view);

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_VIEWS_H
