// The properties of MLIR types that the interpreter needs, computed once for
// each type.

#ifndef BUFSMITH_INTERPRETER_TYPES_H
#define BUFSMITH_INTERPRETER_TYPES_H

#include "mlir/IR/Attributes.h"
#include "mlir/IR/Types.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

#include <bit>
#include <memory>

namespace bufsmith {

using Dims = llvm::SmallVector<int64_t, 4>;

/// The value of `vector.vscale`.
constexpr int64_t kVectorScale = 2;

/// The encoding of one scalar. Integers are stored zero-extended.
struct ScalarFormat {
  /// `i64` represents a type whose values are only copied, never computed with.
  mlir::Type type;
  unsigned width = 64;
  const llvm::fltSemantics *floating = nullptr;

  uint64_t truncate(uint64_t bits) const {
    return bits & llvm::maskTrailingOnes<uint64_t>(width);
  }
  int64_t toSigned(uint64_t bits) const {
    return llvm::SignExtend64(bits, width);
  }
  double toDouble(uint64_t bits) const {
    if (floating == &llvm::APFloat::IEEEsingle())
      return std::bit_cast<float>(static_cast<uint32_t>(bits));
    return width == 64 ? std::bit_cast<double>(bits) : widen(bits);
  }
  uint64_t fromDouble(double value) const {
    if (floating == &llvm::APFloat::IEEEsingle())
      return std::bit_cast<uint32_t>(static_cast<float>(value));
    return width == 64 ? std::bit_cast<uint64_t>(value) : narrow(value);
  }
  /// Bit equality, except that any NaN equals any NaN.
  bool equal(uint64_t lhs, uint64_t rhs) const;
  std::string print(uint64_t bits) const;

private:
  double widen(uint64_t bits) const;
  uint64_t narrow(double value) const;
};

struct TypeInfo {
  enum Kind : uint8_t {
    Scalar,
    /// A vector, or a complex number as a pair.
    Aggregate,
    Tensor,
    Buffer,
    Unsupported,
  };

  mlir::Type type;
  Kind kind = Unsupported;
  /// The format of the innermost scalars.
  ScalarFormat format;
  /// The element type, or null for a scalar.
  const TypeInfo *element = nullptr;
  bool ranked = true;
  Dims shape;
  /// A buffer's layout. The identity layout has no strides.
  Dims strides;
  int64_t offset = 0;
  /// False for a layout map that has no strides. Such a buffer is stored like
  /// one with the identity layout.
  bool isStrided = true;
  mlir::Attribute space;
  /// The number of cells and bytes that a value of this type occupies as an
  /// element.
  int64_t lanes = 1;
  int64_t bytes = 8;

  bool isShaped() const { return kind == Tensor || kind == Buffer; }
};

class TypeCache {
public:
  const TypeInfo &get(mlir::Type type);

private:
  TypeInfo computeTypeInfo(mlir::Type type);

  llvm::DenseMap<mlir::Type, std::unique_ptr<TypeInfo>> infos;
};

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_TYPES_H
