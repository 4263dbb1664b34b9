// Turns faults, failed compilations and differing results into verdicts.

#ifndef BUFSMITH_ORACLES_CHECKER_DIAGNOSIS_H
#define BUFSMITH_ORACLES_CHECKER_DIAGNOSIS_H

#include "interpreter/Interpreter.h"
#include "oracles/Verdict.h"
#include "targets/Target.h"

namespace bufsmith {

inline constexpr llvm::StringLiteral kWrongValue = "wrong value";
inline constexpr llvm::StringLiteral kUninitialized = "uninitialised data";
inline constexpr llvm::StringLiteral kReadOnlyWrite =
    "write to read-only memory";
inline constexpr llvm::StringLiteral kContradictedType =
    "buffer contradicts its type";

/// Whether a finding is about the contents or shape of a value, and not about
/// the lifetime or placement of a buffer.
bool concernsData(const Verdict &verdict);

/// The verdict on a source program that faults.
Verdict diagnoseSource(const Fault &fault);

/// The symptom of text that a build and the linked MLIR do not agree on.
inline constexpr llvm::StringLiteral kUnreadable = "unreadable";

/// The verdict on a compilation that did not succeed.
Verdict diagnoseCompilation(const Compilation &compilation);

/// Where a compiled program's observations first fail to refine the source's.
struct Difference {
  std::string position;
  std::string expected;
  std::string actual;
  /// The wrong scalar, unless it is a shape or the trace that differs.
  std::optional<Cell> cell;
  /// The expected observation, or null if the `Trace::outline`s differ.
  const Observation *observation = nullptr;
};

using ScalarEquality =
    llvm::function_ref<bool(const ScalarFormat &, uint64_t, uint64_t)>;

/// Compares exactly, unless `equal` is given.
std::optional<Difference> findDifference(const RunResult &expected,
                                         const RunResult &actual,
                                         ScalarEquality equal = nullptr);

/// Results and memory safety, given runs of the source and the output.
std::optional<Verdict> compareRuns(const RunResult &expected,
                                   const RunResult &actual);

Verdict makeFinding(FailureKind kind, std::string symptom, std::string message,
                    std::optional<mlir::Location> location = std::nullopt);

} // namespace bufsmith

#endif // BUFSMITH_ORACLES_CHECKER_DIAGNOSIS_H
