// Checks many test cases quickly, by sharing them among a few sandboxes.

#ifndef BUFSMITH_TOOLS_CORPUS_CHECKALL_H
#define BUFSMITH_TOOLS_CORPUS_CHECKALL_H

#include "oracles/Check.h"

namespace bufsmith {

/// Returns a verdict for each of `programs`. One test case may corrupt the
/// process for a later one, so confirm an unexpected failure with
/// `checkIsolated`.
std::vector<Verdict> checkAll(CheckContext &checkContext,
                              llvm::ArrayRef<TestCase> programs, size_t jobs);

} // namespace bufsmith

#endif // BUFSMITH_TOOLS_CORPUS_CHECKALL_H
