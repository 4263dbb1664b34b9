// The effects of a run that are visible outside the program: what it prints,
// and its calls of functions without a body.

#ifndef BUFSMITH_INTERPRETER_TRACE_H
#define BUFSMITH_INTERPRETER_TRACE_H

#include "interpreter/Data.h"

namespace bufsmith {

/// A value that is printed, or passed to a function without a body.
struct TracedValue {
  std::string description;
  Data data;
  mlir::Operation *op = nullptr;
};

struct Trace {
  /// The printed text and the calls, with `_` for each `TracedValue`.
  std::string outline;
  /// The standard output under `mlir-runner`, if the run was asked to keep it.
  std::optional<std::string> printedText;
  /// An op that had an effect where the order or the number of executions is
  /// unspecified, such as in a parallel loop.
  mlir::Operation *unorderedOp = nullptr;
  /// The last call that generated results for an unknown function, or passed it
  /// a buffer. The real function might have made a later fault impossible.
  mlir::Operation *unknownCall = nullptr;
};

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_TRACE_H
