// Exports a test case as a test in upstream's style, which needs only mlir-opt
// and FileCheck.

#ifndef BUFSMITH_TOOLS_CORPUS_EXPORT_H
#define BUFSMITH_TOOLS_CORPUS_EXPORT_H

#include "oracles/Check.h"

namespace bufsmith {

/// Returns a lit test of the buffer ops that the target produces for `program`.
/// If `verdict` is a finding, the test is expected to fail until that is fixed.
/// `pipeline` is the pipeline of `program` with named pipelines not expanded.
llvm::Expected<std::string> exportTest(CheckContext &checkContext,
                                       const TestCase &program, Passes pipeline,
                                       const Verdict &verdict,
                                       llvm::StringRef description);

} // namespace bufsmith

#endif // BUFSMITH_TOOLS_CORPUS_EXPORT_H
