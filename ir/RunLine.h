// Finds the pipelines of a lit test.

#ifndef BUFSMITH_IR_RUNLINE_H
#define BUFSMITH_IR_RUNLINE_H

#include "ir/Pipeline.h"

namespace bufsmith {

struct RunLine {
  unsigned lineNumber = 0;
  Pipeline pipeline;
};

/// Returns each distinct pipeline that the RUN lines in `source` apply to it,
/// up to a lowering to LLVM. Pipelines that bufferize come first, and replace
/// those that only analyse. Nothing is executed. Errors start with `path` and
/// the line number.
llvm::Expected<std::vector<RunLine>> readRunLines(llvm::StringRef path,
                                                  llvm::StringRef source);

} // namespace bufsmith

#endif // BUFSMITH_IR_RUNLINE_H
