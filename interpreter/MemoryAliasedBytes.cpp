// Buffers whose elements are stored in the bytes of another buffer, in
// little-endian order.

#include "interpreter/Memory.h"
#include "interpreter/Views.h"

using namespace mlir;

namespace bufsmith {

static int64_t getBytesPerCell(const View &view) {
  return view.element->bytes / view.element->lanes;
}

ViewRef Memory::reinterpretBytes(const View &bytes, int64_t byteShift,
                                 const TypeInfo &type,
                                 ArrayRef<int64_t> sizes) {
  ViewRef view = makeValue(*type.element, sizes);
  view->space = type.space;
  ViewRef range = makeSlice(
      bytes,
      {{byteShift}, {view->count() * type.element->bytes}, {1}, {false}});
  view->defect = range->defect;
  view->defectiveOp = range->defectiveOp;
  if (ViewRef outerRange = bytes.storage->aliasedBytes) {
    range->offset += outerRange->offset;
    range->storage = outerRange->storage;
  }
  Storage &proxy = *view->storage;
  proxy.origin = range->storage->origin;
  proxy.readOnly = range->storage->readOnly;
  proxy.id = range->storage->id;
  proxy.aliasedBytes = std::move(range);
  // A guard sends each access through `recordRead` or `recordWrite`.
  for (Cell &cell : proxy.cells)
    cell.backingStore = guards.size();
  guards.emplace_back();
  hold(1);
  return view;
}

Cell Memory::readAliasedBytes(const View &view, int64_t position) {
  const View &bytes = *view.storage->aliasedBytes;
  int64_t byteCount = getBytesPerCell(view);
  Cell value = Cell::of(0);
  for (int64_t i = 0; i < byteCount; ++i) {
    Cell byte = read(bytes, bytes.offset + (position * byteCount) + i);
    value.bits |= (byte.bits & 0xFF) << (8 * i);
    value.state = std::max<State>(value.state, byte.state);
    value.writer = byte.writer;
  }
  value.bits = view.element->format.truncate(value.bits);
  return value;
}

void Memory::writeAliasedBytes(const View &view, int64_t position,
                               const Cell &value) {
  const View &bytes = *view.storage->aliasedBytes;
  int64_t byteCount = getBytesPerCell(view);
  for (int64_t i = 0; i < byteCount; ++i)
    write(bytes, bytes.offset + (position * byteCount) + i,
          {.bits = (value.bits >> (8 * i)) & 0xFF, .state = value.state});
}

} // namespace bufsmith
