// The one list of program shapes that the generator avoids because of a bug in
// MLIR 22.1.8. `needsWorkaround` probes whether a target still has one.

#ifndef BUFSMITH_GENERATORS_WORKAROUNDS_H
#define BUFSMITH_GENERATORS_WORKAROUNDS_H

#include <cstdint>

namespace bufsmith {

enum class Workaround : uint8_t {
  // Bugs of the linked MLIR's verifier, which every program must pass.

  /// The verifier of `memref.subview` and its type inference disagree on which
  /// of several unit dimensions is dropped (subview-mask-ignores-order).
  AmbiguousDroppedDimension,
  /// The verifier of `memref.collapse_shape` and its type inference disagree on
  /// the product of 0 and `?` (collapse-zero-and-dynamic-size).
  CollapseOfEmptyBuffer,
  /// The verifier of `linalg.transpose` runs out of memory on rank 0.
  RankZeroTranspose,
  /// The verifiers of slices reject a static offset 0 into an empty dimension.
  StaticOffsetInEmptyDimension,

  // Bugs of the target, which would mask every other failure of a program that
  // triggers them.

  /// One-Shot Bufferize crashes on most calls with `copy-before-write`
  /// (copy-before-write-call).
  CallWithCopyBeforeWrite,
  /// It also crashes on most calls with `must-infer-memory-space`
  /// (space-call-must-infer).
  CallWithInferredMemorySpace,
};

} // namespace bufsmith

#endif // BUFSMITH_GENERATORS_WORKAROUNDS_H
