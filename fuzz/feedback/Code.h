// Finds the machine code of bufferization in this program, and its basic
// blocks.

#ifndef BUFSMITH_FUZZ_FEEDBACK_CODE_H
#define BUFSMITH_FUZZ_FEEDBACK_CODE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace bufsmith {

struct CodeFunction {
  std::string library;
  std::string file;
  /// The mangled symbol name.
  std::string name;
  llvm::ArrayRef<uint8_t> code;
};

/// A line `LIBRARY FILE SYMBOL` for each function in MLIR's bufferization
/// source files, except those defined in headers. The build generates it from
/// the static libraries.
extern const char *const kBufferizationSymbols;

/// Returns the functions of `kBufferizationSymbols`, sorted by address. Returns
/// none if this program is stripped or MLIR is a shared library.
std::vector<CodeFunction> findBufferizationCode();

/// Returns the start of each basic block of each of `functions`. Only x86-64 is
/// supported.
std::vector<std::vector<const uint8_t *>>
findBlocks(llvm::ArrayRef<CodeFunction> functions);

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_FEEDBACK_CODE_H
