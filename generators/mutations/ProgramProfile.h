// The shapes, index ranges and execution counts observed by interpreting a
// program. Mutations use them instead of the properties that the generator
// tracks.

#ifndef BUFSMITH_GENERATORS_MUTATIONS_PROGRAMPROFILE_H
#define BUFSMITH_GENERATORS_MUTATIONS_PROGRAMPROFILE_H

#include "interpreter/Data.h"

#include "mlir/IR/IRMapping.h"

namespace bufsmith {

struct ValueProfile {
  /// The runtime shape, as in `Data`.
  Dims shape;
  bool hasOneShape = true;
  bool isSpecified = true;
  /// The range of an index.
  int64_t low = INT64_MAX;
  int64_t high = INT64_MIN;
  /// How many times the value was computed, summed over all invocations.
  int64_t executionCount = 0;
};

class ProgramProfile {
public:
  /// Records that `value` evaluated to `data`. Called from
  /// `RunOptions::onValue`.
  void recordValue(mlir::Value value, const Data &data);
  /// Returns this profile for the clone that `mapping` describes.
  ProgramProfile remapValues(const mlir::IRMapping &mapping) const;
  /// Removes the values that `op` defines. Call it before `op` may be erased.
  void eraseOp(mlir::Operation *op);

  /// Returns the profile of `value`, or null if it was never computed.
  const ValueProfile *lookupValue(mlir::Value value) const;
  /// Returns the runtime shape of `value` if it is a ranked tensor or buffer
  /// whose shape never varied.
  std::optional<Dims> getShape(mlir::Value value) const;
  /// Returns the execution count of `block`, or 0 if none of its values was
  /// recorded.
  int64_t getExecutionCount(mlir::Block &block) const;

private:
  llvm::DenseMap<mlir::Value, ValueProfile> profiles;
};

} // namespace bufsmith

#endif // BUFSMITH_GENERATORS_MUTATIONS_PROGRAMPROFILE_H
