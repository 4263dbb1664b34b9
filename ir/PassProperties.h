// What each pass does to a program and requires of it. Other code asks for
// these properties; it names a pass only to put that pass into a pipeline.

#ifndef BUFSMITH_IR_PASSPROPERTIES_H
#define BUFSMITH_IR_PASSPROPERTIES_H

#include "ir/Pipeline.h"

#include "llvm/ADT/BitmaskEnum.h"

namespace bufsmith {

LLVM_ENABLE_BITMASK_ENUMS_IN_NAMESPACE();

inline constexpr llvm::StringLiteral kOneShot = "one-shot-bufferize";
/// bufsmith's own pass, which calls One-Shot Bufferize with the hooks of a
/// downstream compiler.
inline constexpr llvm::StringLiteral kDownstreamPass =
    "bufsmith-downstream-bufferize";
inline constexpr llvm::StringLiteral kOutParameters =
    "buffer-results-to-out-params";
inline constexpr llvm::StringLiteral kOwnershipPass =
    "ownership-based-buffer-deallocation";

/// Options of One-Shot Bufferize.
inline constexpr llvm::StringLiteral kBoundaries =
    "bufferize-function-boundaries";
inline constexpr llvm::StringLiteral kLoopsAllocate =
    "allow-return-allocs-from-loops";

/// The encodings that a pass with `MapsEncodingsToLayouts` turns into layouts.
inline constexpr llvm::StringLiteral kColumnMajorEncoding = "column-major";
inline constexpr llvm::StringLiteral kInterleavedEncoding = "interleaved";

enum class PassRole : uint8_t {
  Unknown,
  /// The pass can run on tensors, and its output is a valid source program.
  Before,
  Bufferizer,
  /// The pass requires a program on buffers.
  After,
  /// No buffer may leak after the pass.
  Deallocator,
};

enum class PassTrait : uint16_t {
  None = 0,
  /// The pass may run at any stage, and is independent of bufferization.
  Cleanup = 1 << 0,
  /// The pass replaces ops by equivalent ones, so a slice that was in bounds
  /// stays in bounds.
  SimplifiesOps = 1 << 1,
  /// The pass applies rewrite patterns, which can be bisected.
  AppliesPatterns = 1 << 2,
  /// The pass merges or moves ops that declare no side effect.
  MovesPureOps = 1 << 3,
  ConvertsElementwiseOps = 1 << 4,
  EliminatesEmptyTensors = 1 << 5,
  /// The pass is One-Shot Bufferize, and takes its options.
  OneShot = 1 << 6,
  /// The pass calls One-Shot Bufferize on whole functions, and derives the
  /// layouts at their boundaries from the tensors' encodings.
  MapsEncodingsToLayouts = 1 << 7,
  /// The pass adds allocations, which an earlier deallocator is not expected to
  /// free.
  Allocates = 1 << 8,
  /// The pass requires that the program frees nothing itself and has no `cf`
  /// loop.
  MovesAllocations = 1 << 9,
  ChangesSignatures = 1 << 10,
  /// A returned buffer may become a copy, so it is no longer an alias.
  CopiesReturnedBuffers = 1 << 11,
  RequiresStaticResults = 1 << 12,
  ExpandsReallocations = 1 << 13,
  /// The pass writes files or runs programs.
  HasSideEffects = 1 << 14,
  /// It was seen to free a buffer that the program leaks.
  InsertsDeallocations = 1 << 15,
  LLVM_MARK_AS_BITMASK_ENUM(InsertsDeallocations)
};

struct PassProperties {
  llvm::StringLiteral name;
  PassRole role = PassRole::Unknown;
  PassTrait traits = PassTrait::None;
};

/// Whether the table has an entry for `passName`.
bool isKnownPass(llvm::StringRef passName);

/// Records, for this process and its later forks, what a pass that is not in
/// the table was seen to do.
void addProbedPass(llvm::StringRef passName, bool bufferizes, bool deallocates);

PassRole getPassRole(llvm::StringRef passName);
bool hasTrait(llvm::StringRef passName, PassTrait trait);

inline bool isBufferizer(const PassCall &pass) {
  return getPassRole(pass.name) == PassRole::Bufferizer;
}

/// Returns true if the output of `pass` is a valid source program.
inline bool keepsSourceLevel(const PassCall &pass) {
  return getPassRole(pass.name) == PassRole::Before;
}

/// Returns the first of `passes` with `role` or `trait`, or null.
const PassCall *findPass(Passes passes, PassRole role);
const PassCall *findPass(Passes passes, PassTrait trait);

/// Returns the index of the first deallocator, or else the number of `passes`.
inline size_t countPassesBeforeDeallocation(Passes passes) {
  const PassCall *deallocator = findPass(passes, PassRole::Deallocator);
  return deallocator ? deallocator - passes.begin() : passes.size();
}

/// Returns true if `passes` start with One-Shot Bufferize on whole functions,
/// with no option that adds copies.
bool avoidsCopies(Passes passes);

/// Returns an error if one of `passes` writes files or runs programs. A
/// pipeline that is read from a file must do neither, since the file is only
/// data.
llvm::Error verifyNoSideEffects(Passes passes);

/// Returns the default pipeline, which bufferizes and deallocates.
Pipeline getDefaultPipeline();

} // namespace bufsmith

#endif // BUFSMITH_IR_PASSPROPERTIES_H
