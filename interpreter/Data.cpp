#include "interpreter/Data.h"

#include "interpreter/Fault.h"
#include "interpreter/Views.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/DialectResourceBlobManager.h"

using namespace mlir;

namespace bufsmith {

/// Returns the trailing dimensions of `Data::shape` that belong to the vector
/// or complex type in `type`.
static ArrayRef<int64_t> getLaneShape(const TypeInfo &type) {
  return type.isShaped() ? type.element->shape : type.shape;
}

Data makeData(const TypeInfo &type, ArrayRef<int64_t> sizes,
              function_ref<int64_t()> generateScalar) {
  Data data{type.format, Dims(sizes)};
  llvm::append_range(data.shape, getLaneShape(type));
  int64_t count = getCheckedCount(data.shape).value_or(0);
  data.cells = reserveCells(count);
  data.cells.resize(count);
  for (Cell &cell : data.cells)
    cell = Cell::of(
        type.format.floating
            ? type.format.fromDouble(static_cast<double>(generateScalar()))
            : type.format.truncate(generateScalar()));
  return data;
}

Data makeSeededData(const TypeInfo &type, ArrayRef<int64_t> sizes,
                    uint32_t seed) {
  return makeData(type, sizes, [&]() -> int64_t {
    seed = (seed * 1664525) + 1013904223;
    return 1 + ((seed >> 16) % 9);
  });
}

ArrayRef<int64_t> getSizes(const Data &data, const TypeInfo &type) {
  return ArrayRef(data.shape).drop_back(getLaneShape(type).size());
}

bool matchesType(const Data &data, const TypeInfo &type) {
  ArrayRef<int64_t> lanes = getLaneShape(type);
  if (data.format.type != type.format.type ||
      ArrayRef(data.shape).take_back(lanes.size()) != lanes)
    return false;
  ArrayRef<int64_t> sizes = getSizes(data, type);
  if (!type.isShaped())
    return sizes.empty();
  return !type.ranked || succeeded(verifyCompatibleShape(sizes, type.shape));
}

static Cell makeCell(const APInt &bits) {
  return Cell::of(bits.getZExtValue());
}
static Cell makeCell(const APFloat &value) {
  return makeCell(value.bitcastToAPInt());
}

/// Appends the elements of `dense` to `cells`. Returns false if they cannot be
/// read as `T`.
template <typename T>
static bool appendElements(DenseElementsAttr dense, std::vector<Cell> &cells) {
  auto values = dense.tryGetValues<T>();
  if (failed(values))
    return false;
  for (const T &value : *values) {
    if constexpr (std::is_same_v<T, APInt> || std::is_same_v<T, APFloat>)
      cells.push_back(makeCell(value));
    else
      cells.insert(cells.end(),
                   {makeCell(value.real()), makeCell(value.imag())});
    if (dense.isSplat())
      break;
  }
  return true;
}

/// Returns `resource` as dense elements, or unchanged if it has no valid blob.
/// Imported models keep their weights in resources.
static Attribute inlineResource(DenseResourceElementsAttr resource) {
  AsmResourceBlob *blob = resource.getRawHandle().getBlob();
  bool isSplat = false;
  if (!blob || !DenseElementsAttr::isValidRawBuffer(resource.getType(),
                                                    blob->getData(), isSplat))
    return resource;
  return DenseElementsAttr::getFromRawBuffer(resource.getType(),
                                             blob->getData());
}

std::optional<std::vector<Cell>> getConstantCells(Attribute constant) {
  if (auto integer = dyn_cast<IntegerAttr>(constant))
    return std::vector{makeCell(integer.getValue())};
  if (auto floatAttr = dyn_cast<FloatAttr>(constant))
    return std::vector{makeCell(floatAttr.getValue())};
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(constant))
    constant = inlineResource(resource);
  auto dense = dyn_cast<DenseIntOrFPElementsAttr>(constant);
  std::vector<Cell> cells;
  if (dense && (appendElements<APFloat>(dense, cells) ||
                appendElements<APInt>(dense, cells) ||
                appendElements<std::complex<APFloat>>(dense, cells) ||
                appendElements<std::complex<APInt>>(dense, cells)))
    return cells;
  return std::nullopt;
}

bool hasStringElements(Attribute constant) {
  auto strings = dyn_cast<DenseStringElementsAttr>(constant);
  return strings && isa<VectorType, ComplexType>(strings.getElementType());
}

Attribute toAttribute(const Data &data) {
  const ScalarFormat &format = data.format;
  SmallVector<Attribute> scalars;
  for (const Cell &cell : data.cells) {
    APInt bits(format.width, cell.isSpecified() ? cell.bits : 0);
    if (format.floating)
      scalars.push_back(
          FloatAttr::get(format.type, APFloat(*format.floating, bits)));
    else
      scalars.push_back(IntegerAttr::get(format.type, bits));
  }
  if (data.shape.empty())
    return scalars.front();
  return DenseElementsAttr::get(RankedTensorType::get(data.shape, format.type),
                                scalars);
}

std::optional<Data> fromAttribute(Attribute attribute, TypeCache &types) {
  auto typed = dyn_cast<TypedAttr>(attribute);
  if (!typed)
    return std::nullopt;
  const TypeInfo &type = types.get(typed.getType());
  if (type.kind == TypeInfo::Unsupported)
    return std::nullopt;
  std::optional<std::vector<Cell>> cells = getConstantCells(attribute);
  Data data{type.format, type.shape};
  if (type.isShaped())
    llvm::append_range(data.shape, getLaneShape(type));
  std::optional<int64_t> count = getCheckedCount(data.shape);
  if (!cells || !count || *count > Limits().cells)
    return std::nullopt;
  for (int64_t i = 0; i < *count; ++i)
    data.cells.push_back((*cells)[i % cells->size()]);
  return data;
}

static void printNested(const ScalarFormat &format, ArrayRef<int64_t> shape,
                        const Cell *&nextCell, std::string &text) {
  if (shape.empty()) {
    const Cell &cell = *nextCell++;
    if (!cell.isSpecified())
      text += "null";
    else if (format.floating && !std::isfinite(format.toDouble(cell.bits)))
      text += '"' + format.print(cell.bits) + '"';
    else
      text += format.print(cell.bits);
    return;
  }
  text += '[';
  for (int64_t i = 0; i < shape.front(); ++i) {
    text += i ? ", " : "";
    printNested(format, shape.drop_front(), nextCell, text);
  }
  text += ']';
}

std::string toJSON(const Data &data) {
  std::string text;
  const Cell *nextCell = data.cells.data();
  printNested(data.format, data.shape, nextCell, text);
  return text;
}

} // namespace bufsmith
