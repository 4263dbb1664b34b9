// Processes files in parallel, and prints their output in the order of the
// files.

#ifndef BUFSMITH_TOOLS_PARALLELFILES_H
#define BUFSMITH_TOOLS_PARALLELFILES_H

#include "reports/store/Records.h"
#include "tools/CommandLine.h"

namespace bufsmith {

/// The outcome of some files.
struct FileOutcome {
  ExitStatus status = kDone;
  VerdictCounts counts{};

  void add(const FileOutcome &other);
};

/// Calls `processFile` for each of `paths` in at most `jobCount` processes at a
/// time, and sums the outcomes. Shows progress if standard error is a terminal.
FileOutcome
processInParallel(llvm::ArrayRef<std::string> paths, size_t jobCount,
                  llvm::function_ref<FileOutcome(llvm::StringRef)> processFile);

} // namespace bufsmith

#endif // BUFSMITH_TOOLS_PARALLELFILES_H
