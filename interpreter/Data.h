// Argument and result values, independent of any run or memory layout.

#ifndef BUFSMITH_INTERPRETER_DATA_H
#define BUFSMITH_INTERPRETER_DATA_H

#include "interpreter/Values.h"

#include <optional>
#include <string>

namespace bufsmith {

struct Data {
  ScalarFormat format;
  /// The dimensions of the value, then those of a vector or complex element.
  Dims shape;
  std::vector<Cell> cells;
};

/// Returns a value of `type` with the given `sizes`. `generateScalar` is called
/// for each scalar, and its result is converted to the scalar type.
Data makeData(const TypeInfo &type, llvm::ArrayRef<int64_t> sizes,
              llvm::function_ref<int64_t()> generateScalar);

/// Like `makeData`, with numbers from 1 to 9 that depend only on `seed`.
Data makeSeededData(const TypeInfo &type, llvm::ArrayRef<int64_t> sizes,
                    uint32_t seed);

/// Returns true if `data` can be passed as an argument of `type`.
bool matchesType(const Data &data, const TypeInfo &type);

/// Returns the sizes of `data` as a value of `type`, without the dimensions of
/// a vector or complex element.
llvm::ArrayRef<int64_t> getSizes(const Data &data, const TypeInfo &type);

/// Returns the scalars of `constant`, or `std::nullopt` if it is not numeric. A
/// splat yields only one element.
std::optional<std::vector<Cell>> getConstantCells(mlir::Attribute constant);

/// Returns true if `constant` holds strings although its element type is a
/// vector or complex type. MLIR has no constant tensor of vectors, and parses
/// one as strings.
bool hasStringElements(mlir::Attribute constant);
inline constexpr llvm::StringLiteral kStringsForNumbers =
    "the constant holds strings where its type has numbers";

/// Returns `data` as a scalar attribute or as dense elements. Unspecified
/// scalars become zero.
mlir::Attribute toAttribute(const Data &data);
std::optional<Data> fromAttribute(mlir::Attribute attribute, TypeCache &types);

/// Returns `data` as nested JSON arrays, with null for an unspecified scalar.
std::string toJSON(const Data &data);

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_DATA_H
