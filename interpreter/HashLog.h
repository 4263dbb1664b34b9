// The record of a run that hashes its large structured ops instead of executing
// them, so that its time is proportional to the data. Two runs with equal
// records and equal results agree; any difference must be confirmed by exact
// runs.

#ifndef BUFSMITH_INTERPRETER_HASHLOG_H
#define BUFSMITH_INTERPRETER_HASHLOG_H

#include "interpreter/Values.h"

#include "llvm/ADT/STLExtras.h"

#include <cstdint>
#include <map>
#include <optional>

namespace bufsmith {

struct HashLog {
  /// For a run of a compiler's output, the log of the source run. An op is
  /// hashed only if it was hashed there.
  const HashLog *reference = nullptr;
  /// Maps the digest of each large op and its operands to whether it was
  /// hashed.
  std::map<uint64_t, bool> digests;
  /// Set once operands were read for a digest, which may read more elements
  /// than the op does.
  bool hasReadOperands = false;
  /// Set if the run stopped at a digest that `reference` does not have.
  bool hasDiverged = false;
  /// If set, the run is exact: an op is executed once for each digest, and its
  /// output elements are kept here for later runs.
  std::optional<std::map<uint64_t, std::vector<Cell>>> exactOutputs;

  bool hasHashedOp() const {
    return llvm::is_contained(llvm::make_second_range(digests), true);
  }
};

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_HASHLOG_H
