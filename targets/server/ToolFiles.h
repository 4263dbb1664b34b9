// The files that a running `*-opt` consists of.

#ifndef BUFSMITH_TARGETS_SERVER_TOOLFILES_H
#define BUFSMITH_TARGETS_SERVER_TOOLFILES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace bufsmith {

/// The executable, its shared libraries and its plugins.
class ToolFiles {
public:
  explicit ToolFiles(llvm::ArrayRef<std::string> command);

  /// Without symbolic links.
  const std::string &getExecutablePath() const { return files.front().path; }
  bool isScript() const { return !isElf; }

  /// Whether it has `MlirOptMain` itself, unlike a shell or other interpreter.
  bool containsOptDriver() const;

  /// The build IDs of the executable and of its LLVM and MLIR libraries.
  std::string getBuildIds() const;

  /// Reports a resource failure if a file has changed since construction.
  void requireUnchanged() const;

private:
  struct File {
    std::string path;
    std::string version;
  };

  void addFile(llvm::StringRef path);

  std::vector<File> files;
  bool isElf = false;
};

} // namespace bufsmith

#endif // BUFSMITH_TARGETS_SERVER_TOOLFILES_H
