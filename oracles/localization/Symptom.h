// Describes failures in words that do not depend on the failing program.

#ifndef BUFSMITH_ORACLES_LOCALIZATION_SYMPTOM_H
#define BUFSMITH_ORACLES_LOCALIZATION_SYMPTOM_H

#include "ir/TestCase.h"
#include "oracles/Verdict.h"

namespace bufsmith {

inline constexpr llvm::StringLiteral kEndlessRecursion = "endless recursion";

inline constexpr llvm::StringLiteral kAbortPrefix = "abort in ";

/// In the symptom of a crash, precedes the text of the failed assertion.
inline constexpr llvm::StringLiteral kAssertionSeparator = " reports ";

/// The site of a failure whose pipeline violates the pass's precondition.
inline constexpr llvm::StringLiteral kDeallocatesEarly =
    "the pipeline deallocates before all tensors are bufferized";

/// Returns the first line of `message`, with its types, names and numbers
/// replaced by `_`.
std::string normalizeDiagnostic(llvm::StringRef message);

/// Returns a name for the crash with the backtrace `functions`: the innermost
/// function, and the first one outside the core IR classes.
std::string getCrashName(llvm::ArrayRef<std::string> functions);

/// Returns the part of a crash's `symptom` that does not depend on the value at
/// fault: without an assertion, only the function outside the core IR classes.
llvm::StringRef getCrashIdentity(llvm::StringRef symptom);

/// Returns the failed assertion or fatal error that `log` reports, or an empty
/// string.
std::string findAssertion(llvm::StringRef log);

/// Returns the innermost of `frames` that is a pattern or a fold, or an empty
/// string.
std::string findRewriteFrame(llvm::ArrayRef<std::string> frames);

} // namespace bufsmith

#endif // BUFSMITH_ORACLES_LOCALIZATION_SYMPTOM_H
