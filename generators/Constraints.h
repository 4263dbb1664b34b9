// The requirements and preferences that apply to a generated program.

#ifndef BUFSMITH_GENERATORS_CONSTRAINTS_H
#define BUFSMITH_GENERATORS_CONSTRAINTS_H

#include "generators/OpTable.h"
#include "generators/Workarounds.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallSet.h"

namespace bufsmith {

/// A program feature that a pipeline may forbid. `kRules` in
/// PipelineRequirements.cpp defines which pipelines forbid it and how to detect
/// it.
enum class Construct : uint8_t {
  Tensor,
  Deallocation,
  Reallocation,
  /// A loop of `cf` branches, or a `cf.switch`.
  BranchLoop,
  /// A buffer stored in another buffer, which alias analysis does not track.
  StoredBuffer,
  /// A result that depends on a returned buffer staying an alias.
  ReturnedAlias,
  /// A loop that yields a buffer other than its iteration argument.
  AllocatingLoop,
  /// An `arith` or `math` op on tensors.
  ElementwiseOnTensors,
  WritableToBuffer,
  ToTensor,
  /// An `arith.index_cast` of a tensor.
  ElementCast,
  /// A tensor without an explicit memory space.
  DefaultMemorySpace,
  Call,
  /// A private function's result with a dynamic shape.
  DynamicResult,
};

using WorkaroundSet = llvm::SmallSet<Workaround, 2>;

struct Constraints {
  bool allows(Construct construct) const {
    return !forbidden.contains(construct);
  }
  /// Whether the target has the op table's entry `opName`.
  bool allows(llvm::StringRef opName) const {
    return !llvm::is_contained(missingOps, opName);
  }
  bool needs(Workaround workaround) const {
    return !obsoleteWorkarounds.contains(workaround);
  }

  // Requirements of the pipeline.

  llvm::SmallSet<Construct, 16> forbidden{Construct::ElementwiseOnTensors};
  bool encodingsAreMemorySpaces = false;
  /// The tensor encodings that the pipeline interprets.
  llvm::ArrayRef<llvm::StringRef> encodings;

  // Requirements of the target.

  llvm::ArrayRef<llvm::StringRef> missingOps;
  /// The workarounds for bugs that the target does not have.
  WorkaroundSet obsoleteWorkarounds;

  // Preferences.

  /// The approximate number of ops.
  int size = 50;
  /// A family of ops to use more than the policy would.
  std::optional<Family> preferredFamily;
  /// An entry of the op table to use far more than the others.
  llvm::StringRef preferredOp;
  bool hasHighRanks = false;
  /// Slices are often computed in a `tensor.empty`, which a pass eliminates.
  bool prefersEmptyTensors = false;
  /// Most ops are in a private function, whose signature a pass may change.
  bool prefersCallee = false;
  /// The program consists of destination-passing chains that need no copy.
  bool copyFree = false;
  /// Whether a tile that covers its tensor may be written without extracting a
  /// slice. A chain that does so is not guaranteed to be copy-free.
  bool mayWriteWithoutSlice = !copyFree;
};

} // namespace bufsmith

#endif // BUFSMITH_GENERATORS_CONSTRAINTS_H
