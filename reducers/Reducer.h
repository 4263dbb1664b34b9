// Reduces a failing test case by applying rewrites until none lowers its cost.

#ifndef BUFSMITH_REDUCERS_REDUCER_H
#define BUFSMITH_REDUCERS_REDUCER_H

#include "oracles/Check.h"

namespace bufsmith {

struct ReduceOptions {
  /// If set, decides from a candidate's text whether it is kept, instead of the
  /// oracles. The pipeline is then not reduced.
  std::function<bool(llvm::StringRef text)> test;
  /// Whether the failure may change, as far as `hasSameFailureClass` allows.
  bool allowSameFailureClass = false;
  /// An additional predicate that a failing candidate must satisfy.
  std::function<bool(const TestCase &, const Verdict &)> extraPredicate;
  /// At this time the reduction returns the best test case so far.
  Deadline deadline = Deadline::max();
  /// Called with the text of each accepted candidate, and the name of the
  /// rewrite that produced it.
  std::function<void(llvm::StringRef text, llvm::StringRef rewrite)> onProgress;
};

/// Returns a reduced `program`. Each step keeps it valid, at least as well
/// defined, and failing like `failure`.
TestCase reduceTestCase(CheckContext &checkContext, const TestCase &program,
                        const Verdict &failure, const ReduceOptions &options);

} // namespace bufsmith

#endif // BUFSMITH_REDUCERS_REDUCER_H
