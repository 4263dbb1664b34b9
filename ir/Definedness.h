// Classifies how well defined a program is on its inputs.

#ifndef BUFSMITH_IR_DEFINEDNESS_H
#define BUFSMITH_IR_DEFINEDNESS_H

#include "ir/TestCase.h"

namespace bufsmith {

/// Ordered from least to most defined.
enum class Definedness : uint8_t {
  Undefined,
  Unsupported,
  /// The program goes out of a tensor's bounds without observing the value, or
  /// computes with a buffer's layout.
  InputDependent,
  /// A result has unspecified elements.
  PartlyUnspecified,
  Defined,
};

/// Returns a fault for an op of `module` that verifies, but that passes may
/// assume never occurs, even in dead code. Returns `std::nullopt` if there is
/// none.
std::optional<Fault> findIllFormedOp(mlir::ModuleOp module);

/// Runs each invocation of `testCase` and returns the lowest definedness.
/// Raises `work` to the largest `RunResult::work` of those runs.
Definedness computeDefinedness(Semantics &semantics, const TestCase &testCase,
                               const RunOptions &options, int64_t &work);

} // namespace bufsmith

#endif // BUFSMITH_IR_DEFINEDNESS_H
