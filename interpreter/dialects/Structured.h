// One execution of an op that implements `LinalgOp`. It runs point by point
// (Linalg.cpp) or a row at a time (StructuredRows.cpp), or it is hashed
// (StructuredHash.cpp).

#ifndef BUFSMITH_INTERPRETER_DIALECTS_STRUCTURED_H
#define BUFSMITH_INTERPRETER_DIALECTS_STRUCTURED_H

#include "interpreter/Machine.h"

#include "mlir/IR/AffineMap.h"

namespace bufsmith {

/// How a structured op accesses one operand.
struct OperandAccess {
  mlir::AffineMap map;
  /// The slot of the operand's block argument, if the body uses it.
  std::optional<uint32_t> slot;
  /// Set if `map` has only sums of dimensions times constants, so that
  /// positions are linear too.
  bool isLinear = true;
};

struct StructuredOpInfo {
  llvm::SmallVector<OperandAccess, 4> accesses;
  unsigned numInputs = 0;
  unsigned numLoops = 0;
  /// The hash of the op's indexing maps and body, computed on first use.
  std::optional<uint64_t> fingerprint;
  /// The result of `maySteerControlFlow`, computed on first use.
  std::optional<bool> steersControlFlow;
};

/// The operands of one execution, bound to its iteration space.
struct StructuredExecution {
  Step &step;
  StructuredOpInfo &opInfo;
  /// Null for a scalar operand.
  llvm::SmallVector<ViewRef, 4> views;
  Dims bounds;
  /// For each operand: its stride in each loop, then its first position.
  llvm::SmallVector<Dims, 4> addressings;

  const DecodedBlock &getBody() const {
    return step.instruction.regions[0].front();
  }
  /// Returns true if the op reads or writes elements of `operand`.
  bool isAccessed(unsigned operand) const {
    return views[operand] &&
           (operand >= opInfo.numInputs || opInfo.accesses[operand].slot);
  }
  /// `operand` must have a linear access.
  int64_t getLinearPosition(unsigned operand, const Dims &point) const {
    const Dims &addressing = addressings[operand];
    int64_t position = addressing.back();
    for (size_t loop = 0; loop < point.size(); ++loop)
      position += point[loop] * addressing[loop];
    return position;
  }
};

/// Returns true if `value` reaches operand `yieldIndex` of its block's
/// terminator by a path with no select or region op, which a pass could fold to
/// another value.
bool reachesYieldUnconditionally(mlir::Value value, unsigned yieldIndex);

/// Returns true if the accesses are linear, the body computes only scalars and
/// writes no memory, and no output overlaps itself or other data that the op
/// accesses. With `allowsInPlace`, operands with equal addressing may overlap.
bool hasIndependentElements(const StructuredExecution &execution,
                            bool allowsInPlace);

/// Executes the iterations in lexicographic order.
void executePoints(StructuredExecution &execution);

/// Has the effect of `executePoints`, but runs each op of the body on many
/// iterations of a parallel loop at once. Returns false, with no effect, if
/// that could change the result.
bool executeRows(StructuredExecution &execution);

/// Writes output elements that are derived from a hash of the op and its
/// operands, and records that in `Machine::hashLog`. Returns false, with the
/// outputs unchanged, if the op must be executed.
bool executeHashed(StructuredExecution &execution, int64_t pointCount);

/// Before an op is executed: if a hashed value could mask a wrong operand in
/// its body, records a digest of the operands in `Machine::hashLog`.
void recordMaskableOperands(StructuredExecution &execution);

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_DIALECTS_STRUCTURED_H
