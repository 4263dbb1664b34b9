// A pass pipeline as a flat list, so that it can be truncated, run and reduced
// pass by pass. Pass names and options are only text here; a target validates
// them.

#ifndef BUFSMITH_IR_PIPELINE_H
#define BUFSMITH_IR_PIPELINE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace bufsmith {

struct PassCall {
  std::string name;
  /// Each option is `key` or `key=value`.
  std::vector<std::string> options;
  /// The names of the ops that the pass is nested in, below the top-level
  /// module.
  std::vector<std::string> nesting;

  /// Removes the options that `defaults` has too.
  void dropOptionsOf(const PassCall &defaults);
  bool isSet(llvm::StringRef key) const;
  std::string str() const;
  bool operator==(const PassCall &) const = default;
};

using Pipeline = std::vector<PassCall>;
using Passes = llvm::ArrayRef<PassCall>;

/// Parses `text` in the syntax of `mlir-opt --pass-pipeline`, with or without
/// the outer `builtin.module(...)`.
llvm::Expected<Pipeline> parsePipeline(llvm::StringRef text);

/// Returns `passes` as pipeline text, with the outer `builtin.module(...)`.
std::string printPipeline(Passes passes);

/// Splits `a=1 b={x y}` into its options.
std::vector<std::string> splitOptions(llvm::StringRef text);

/// Returns the first of `passes` that is named `name`, or null.
const PassCall *findPass(Passes passes, llvm::StringRef name);

} // namespace bufsmith

#endif // BUFSMITH_IR_PIPELINE_H
