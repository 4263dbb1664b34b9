// Converts records to and from JSON. A record lists its fields once:
//
//   static void visitFields(auto &self, auto &visit) {
//     visit("hits", self.hits);
//     visit.visitOptional("shard", self.shard);
//   }
//
// Declare a file-local record in an `inline namespace {`, so that
// argument-dependent lookup finds the conversions.

#ifndef BUFSMITH_SUPPORT_JSONFIELDS_H
#define BUFSMITH_SUPPORT_JSONFIELDS_H

#include "llvm/Support/JSON.h"

#include <map>
#include <utility>

namespace bufsmith {

/// JSON strings must be UTF-8, and users' text need not be.
inline std::string toValidUTF8(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

/// Returns the JSON value of `field`. An enumerator is encoded as its number.
template <typename T>
llvm::json::Value encodeField(const T &field) {
  if constexpr (std::is_enum_v<T>) {
    return std::to_underlying(field);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return toValidUTF8(field);
  } else if constexpr (requires { typename T::mapped_type; }) {
    llvm::json::Object object;
    for (const auto &[key, value] : field)
      object[toValidUTF8(key)] = encodeField(value);
    return object;
  } else {
    return field;
  }
}

/// The visitor that writes a record's fields to `object`.
struct FieldWriter {
  void operator()(llvm::StringLiteral key, const auto &field) {
    object[key] = encodeField(field);
  }
  void visitOptional(llvm::StringLiteral key, const auto &field) {
    (*this)(key, field);
  }

  llvm::json::Object object;
};

/// The visitor that reads a record's fields. An optional field that is absent
/// keeps its value.
struct FieldReader {
  FieldReader(const llvm::json::Value &value, llvm::json::Path path)
      : mapper(value, path), isValid(mapper) {}

  template <typename T>
  void operator()(llvm::StringLiteral key, T &field) {
    if constexpr (std::is_enum_v<T>) {
      int number = 0;
      (*this)(key, number);
      field = static_cast<T>(number);
    } else {
      isValid = isValid && mapper.map(key, field);
    }
  }
  void visitOptional(llvm::StringLiteral key, auto &field) {
    isValid = isValid && mapper.mapOptional(key, field);
  }

  llvm::json::ObjectMapper mapper;
  bool isValid;
};

template <typename T>
concept HasFields = requires(const T &record, FieldWriter &writer) {
  T::visitFields(record, writer);
};

template <HasFields T>
llvm::json::Value toJSON(const T &record) {
  FieldWriter writer;
  T::visitFields(record, writer);
  return std::move(writer.object);
}

template <HasFields T>
bool fromJSON(const llvm::json::Value &value, T &record,
              llvm::json::Path path) {
  FieldReader reader(value, path);
  T::visitFields(record, reader);
  return reader.isValid;
}

} // namespace bufsmith

#endif // BUFSMITH_SUPPORT_JSONFIELDS_H
