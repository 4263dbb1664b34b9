// Twins: equivalent forms of a program. An attribute on one op names the
// rewrite that produces the twin, so the pair is stored and reduced as one
// program.

#ifndef BUFSMITH_GENERATORS_TWINS_TWINS_H
#define BUFSMITH_GENERATORS_TWINS_TWINS_H

#include "ir/TestCase.h"
#include "support/Random.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace bufsmith {

/// Marks the op to rewrite, as in `{rewrite = "no-op-slice", operand = 1}`.
inline constexpr llvm::StringLiteral kTwinAttr = "bufsmith.twin";

struct Twin {
  /// Null if no op is marked, or the rewrite does not apply there.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// The description of the rewrite, such as "a no-op slice".
  std::string rewrite;
  /// The role of the rewritten operand.
  std::string site;
  std::optional<mlir::Location> location;
  /// Whether the twin is expected to need as many allocations as the original.
  bool keepsAllocations = false;
  /// Whether the rewrite adds or removes a slice, which One-Shot Bufferize does
  /// not take to be equivalent to its source.
  bool changesEquivalence = false;
  /// Whether the op that takes or yields the rewritten value has a tensor
  /// result without a use.
  bool feedsUnusedResult = false;
};

/// Marks a random operand to which a twin rewrite applies, if there is one.
void markTwin(mlir::ModuleOp module, Random &random);

/// Emits a diagnostic and fails if the `kTwinAttr` in `module` is malformed.
mlir::LogicalResult verifyTwinMarks(mlir::ModuleOp module);

/// Returns a clone of `module` with the marked rewrite applied.
Twin makeTwin(mlir::ModuleOp module);

/// Returns the user-supplied twin of `program`, or else the result of
/// `makeTwin`.
Twin findTwin(const TestCase &program);

/// Returns a clone of `module` without `kTwinAttr`, which is the compiler's
/// input.
mlir::OwningOpRef<mlir::ModuleOp> cloneWithoutTwinMark(mlir::ModuleOp module);

} // namespace bufsmith

#endif // BUFSMITH_GENERATORS_TWINS_TWINS_H
