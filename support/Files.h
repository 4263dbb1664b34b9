// Reads and writes whole files. Writes are atomic, so a reader never sees a
// partial file.

#ifndef BUFSMITH_SUPPORT_FILES_H
#define BUFSMITH_SUPPORT_FILES_H

#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"

namespace bufsmith {

/// Returns the contents of the file at `path`. Errors include `path`.
llvm::Expected<std::string> readFile(const llvm::Twine &path);

/// Flushes `os`, and returns and clears its error, which would otherwise
/// terminate the process.
llvm::Error flushStream(llvm::raw_fd_ostream &os);

/// Writes `contents` to `path`; `-` is standard output.
llvm::Error writeFile(const llvm::Twine &path, llvm::StringRef contents);
llvm::Error writeJSON(const llvm::Twine &path, const llvm::json::Value &value);

llvm::Error createDirectory(const llvm::Twine &path);

/// Returns the sorted entry names of the directory `path`, or an empty list if
/// it does not exist.
llvm::Expected<std::vector<std::string>> listDirectory(const llvm::Twine &path);

} // namespace bufsmith

#endif // BUFSMITH_SUPPORT_FILES_H
