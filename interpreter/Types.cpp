#include "interpreter/Types.h"

#include "interpreter/Fault.h"

#include "mlir/IR/BuiltinTypes.h"

#include <charconv>
#include <cmath>

using namespace mlir;

namespace bufsmith {

namespace {
/// The encoding of the normal numbers of `f16` or `bf16`, which are converted
/// without `APFloat` because models compute with them.
struct HalfEncoding {
  int mantissaBits;
  int64_t bias;

  static std::optional<HalfEncoding> get(const llvm::fltSemantics *semantics) {
    if (semantics == &APFloat::IEEEhalf())
      return HalfEncoding{10, 15};
    if (semantics == &APFloat::BFloat())
      return HalfEncoding{7, 127};
    return std::nullopt;
  }
  /// The number of mantissa bits that only a `double` has.
  int getShift() const { return 52 - mantissaBits; }
  int64_t getExponentOffset() const { return (1023 - bias) << mantissaBits; }
  int64_t getSmallestNormal() const { return int64_t{1} << mantissaBits; }
  int64_t getInfinity() const { return ((2 * bias) + 1) << mantissaBits; }
};
} // namespace

double ScalarFormat::widen(uint64_t bits) const {
  if (std::optional<HalfEncoding> half = HalfEncoding::get(floating)) {
    auto magnitude = static_cast<int64_t>(bits & 0x7FFF);
    double sign = bits & 0x8000 ? -1 : 1;
    if (magnitude == 0 || magnitude == half->getInfinity())
      return sign * (magnitude == 0 ? 0 : HUGE_VAL);
    if (magnitude >= half->getSmallestNormal() &&
        magnitude < half->getInfinity())
      return sign *
             std::bit_cast<double>((magnitude + half->getExponentOffset())
                                   << half->getShift());
  }
  return APFloat(*floating, APInt(width, bits)).convertToDouble();
}

uint64_t ScalarFormat::narrow(double value) const {
  if (std::optional<HalfEncoding> half = HalfEncoding::get(floating);
      half && !std::isnan(value)) {
    uint64_t sign = std::signbit(value) ? 0x8000 : 0;
    auto magnitude = std::bit_cast<int64_t>(std::fabs(value));
    if (magnitude == 0)
      return sign;
    // Rounds to nearest, with ties to even.
    int shift = half->getShift();
    magnitude += (int64_t{1} << (shift - 1)) - 1 + ((magnitude >> shift) & 1);
    magnitude = (magnitude >> shift) - half->getExponentOffset();
    if (magnitude >= half->getSmallestNormal())
      return sign | std::min(magnitude, half->getInfinity());
  }
  APFloat number(value);
  bool losesInfo = false;
  number.convert(*floating, APFloat::rmNearestTiesToEven, &losesInfo);
  return number.bitcastToAPInt().getZExtValue();
}

bool ScalarFormat::equal(uint64_t lhs, uint64_t rhs) const {
  return lhs == rhs ||
         (floating && std::isnan(toDouble(lhs)) && std::isnan(toDouble(rhs)));
}

std::string ScalarFormat::print(uint64_t bits) const {
  if (width == 1 || type.isUnsignedInteger())
    return std::to_string(bits);
  if (!floating)
    return std::to_string(toSigned(bits));
  double value = toDouble(bits);
  if (std::isnan(value))
    return "nan";
  std::array<char, 32> text;
  std::string printed(text.data(),
                      std::to_chars(text.begin(), text.end(), value).ptr);
  if (printed.find_first_not_of("-0123456789") == std::string::npos)
    printed += ".0";
  return printed;
}

const TypeInfo &TypeCache::get(Type type) {
  if (auto found = infos.find(type); found != infos.end())
    return *found->second;
  auto info = std::make_unique<TypeInfo>(computeTypeInfo(type));
  return *(infos[type] = std::move(info));
}

static TypeInfo computeScalarTypeInfo(Type type) {
  TypeInfo info{.type = type, .kind = TypeInfo::Scalar};
  info.format.type = type;
  if (type.isIntOrFloat())
    info.format.width = type.getIntOrFloatBitWidth();
  else if (!type.isIndex())
    info.format.type = IntegerType::get(type.getContext(), 64);
  if (auto floatType = dyn_cast<FloatType>(type))
    info.format.floating = &floatType.getFloatSemantics();
  info.bytes = llvm::divideCeil(info.format.width, 8);
  if (info.format.width == 0 || info.format.width > 64)
    info.kind = TypeInfo::Unsupported;
  return info;
}

/// A sparse encoding changes which elements an op visits.
static bool isSparse(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && tensor.getEncoding() &&
         tensor.getEncoding().getDialect().getNamespace() == "sparse_tensor";
}

TypeInfo TypeCache::computeTypeInfo(Type type) {
  auto complex = dyn_cast<ComplexType>(type);
  if (!complex && !isa<VectorType, TensorType, BaseMemRefType>(type))
    return computeScalarTypeInfo(type);

  auto shaped = dyn_cast<ShapedType>(type);
  TypeInfo info{.type = type, .kind = TypeInfo::Aggregate};
  info.element =
      &get(complex ? complex.getElementType() : shaped.getElementType());
  info.format = info.element->format;
  info.ranked = complex || shaped.hasRank();
  if (complex)
    info.shape = {2};
  else if (info.ranked)
    info.shape = Dims(shaped.getShape());

  bool isSupported = info.element->kind != TypeInfo::Unsupported &&
                     info.element->kind != TypeInfo::Tensor && !isSparse(type);
  if (auto buffer = dyn_cast<BaseMemRefType>(type)) {
    info.kind = TypeInfo::Buffer;
    info.space = buffer.getMemorySpace();
    auto ranked = dyn_cast<MemRefType>(type);
    if (ranked && !ranked.getLayout().isIdentity())
      info.isStrided =
          succeeded(ranked.getStridesAndOffset(info.strides, info.offset));
    if (!info.isStrided) {
      info.strides.clear();
      info.offset = 0;
    }
  } else if (isa<TensorType>(type)) {
    info.kind = TypeInfo::Tensor;
  } else {
    if (auto vector = dyn_cast<VectorType>(type))
      for (auto [size, scalable] :
           llvm::zip(info.shape, vector.getScalableDims()))
        size *= scalable ? kVectorScale : 1;
    for (int64_t size : info.shape)
      isSupported &= !llvm::MulOverflow(info.lanes, size, info.lanes);
    isSupported &=
        !llvm::MulOverflow(info.lanes, info.element->bytes, info.bytes) &&
        info.lanes <= Limits().cells;
  }
  if (!isSupported)
    info.kind = TypeInfo::Unsupported;
  return info;
}

} // namespace bufsmith
