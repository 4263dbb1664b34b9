// Expands the path operands of a command into files.

#ifndef BUFSMITH_TOOLS_PATHS_H
#define BUFSMITH_TOOLS_PATHS_H

#include "tools/ExitStatus.h"

namespace bufsmith {

/// Returns `path` if it is not a directory, or else the programs below it, of
/// which there may be none.
llvm::Expected<StringList> findPrograms(const std::string &path);

/// Returns `paths` with each directory replaced by the sorted files below it:
/// those that end in `.mlir` or `.mlirbc`, or all with `everyFile`. Follows
/// symbolic links, and lists each directory below a path once.
llvm::Expected<StringList> expandDirectories(const StringList &paths,
                                             bool everyFile = false);

/// Like the overload above, but prints the error of each unreadable path,
/// updates `status` and continues.
StringList expandDirectories(const StringList &paths, ExitStatus &status,
                             bool everyFile = false);

} // namespace bufsmith

#endif // BUFSMITH_TOOLS_PATHS_H
