// String functions that LLVM lacks.

#ifndef BUFSMITH_SUPPORT_STRINGS_H
#define BUFSMITH_SUPPORT_STRINGS_H

#include "llvm/ADT/StringExtras.h"

namespace bufsmith {

/// Returns `text` with each occurrence of `from` replaced by `to`.
inline std::string replaceAll(llvm::StringRef text, llvm::StringRef from,
                              llvm::StringRef to) {
  return llvm::join(llvm::SmallVector<llvm::StringRef>(llvm::split(text, from)),
                    to);
}

} // namespace bufsmith

#endif // BUFSMITH_SUPPORT_STRINGS_H
