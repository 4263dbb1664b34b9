// The expected outcome of a corpus test case, in comments at the top of its
// file:
//
//   // EXPECT: @main -> ([1.0, 2.0])
//   // BUDGET: allocations=1 copies=0 peak-bytes=8
//   // KNOWN-FAILURE: crash flaky
//   // SYMPTOM: crash in one-shot-bufferize: endless recursion
//   // FAILS-IN: @main
//   // REFUSED
//
// In a file with several RUN lines, the records of the second pipeline are
// `// BUDGET(2):` and so on.

#ifndef BUFSMITH_TOOLS_CORPUS_EXPECTATION_H
#define BUFSMITH_TOOLS_CORPUS_EXPECTATION_H

#include "ir/TestCase.h"
#include "triage/RecordedFailure.h"

namespace bufsmith {

struct Expectation {
  /// The expected results, one line for each input.
  std::vector<std::string> results;
  std::optional<Allocations> budget;
  /// The known failures; empty if the test case is expected to pass.
  std::vector<RecordedFailure> failures;
  /// Whether the failure is flaky, so that a pass does not show that it is
  /// fixed.
  bool isFlaky = false;
  /// Whether the pipeline is expected to refuse the program with a diagnostic.
  bool isRefused = false;
  /// The entry points, as `@name`, in which `failures` excuse wrong code. If
  /// empty, they do so in all.
  std::vector<std::string> failingEntryPoints;

  /// Adds `failure`. It replaces a record that has the same kind and no
  /// symptom.
  void addFailure(RecordedFailure failure);
  bool operator==(const Expectation &) const = default;
};

/// Reads the records in `text` for the pipeline at `pipelineIndex`. Only the
/// first pipeline has `results`. Errors give the file `name` and the line.
llvm::Expected<Expectation> readExpectation(llvm::StringRef name,
                                            llvm::StringRef text,
                                            size_t pipelineIndex = 0);

/// Returns `text` with its records replaced by those of `expectations`, one for
/// each pipeline. The records follow the leading comments of `text`.
std::string writeExpectations(llvm::StringRef text,
                              llvm::ArrayRef<Expectation> expectations);

/// Returns the leading comments of `text` that are prose, not directives.
std::string readDescription(llvm::StringRef text);

/// Returns the results of the uncompiled `program`: one line for each input on
/// which it is modelled.
std::vector<std::string> describeResults(const TestCase &program,
                                         Semantics &semantics);

/// Formats `allocations` as in a `BUDGET` line.
std::string describeBudget(const Allocations &allocations);

} // namespace bufsmith

#endif // BUFSMITH_TOOLS_CORPUS_EXPECTATION_H
