// Repairs a missed conflict by copying tensors in the bufferizer's input. That
// needs no support from the target.

#ifndef BUFSMITH_TRIAGE_CAUSES_FORCEDCOPIES_H
#define BUFSMITH_TRIAGE_CAUSES_FORCEDCOPIES_H

#include "oracles/Check.h"
#include "triage/causes/RootCause.h"

namespace bufsmith {

/// Whether `verdict` may come from a bufferizer that works in place although
/// the buffer is still needed, or is read-only.
bool mayBeMissedConflict(const Verdict &verdict);

/// Returns `testCase` from its pass `pass` on: the earlier passes have been
/// applied to the program. Returns nothing if they give no valid source
/// program.
std::optional<TestCase> startAtPass(CheckContext &checkContext,
                                    const TestCase &testCase,
                                    llvm::StringRef pass);

/// Returns the sites that `module` has, the likeliest root cause first.
std::vector<CopySite> listCopySites(mlir::ModuleOp module);

/// Returns an equivalent of `testCase` that copies the tensors at `sites`.
TestCase forceCopies(const TestCase &testCase, llvm::ArrayRef<CopySite> sites);

/// Whether the first pass of `testCase` gives right code for its input number
/// `invocation` once the tensors at `sites` are copied.
bool isRepairedByCopies(CheckContext &checkContext, const TestCase &testCase,
                        int invocation, llvm::ArrayRef<CopySite> sites);

} // namespace bufsmith

#endif // BUFSMITH_TRIAGE_CAUSES_FORCEDCOPIES_H
