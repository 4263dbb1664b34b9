// The random distribution parameters of one program. Each program draws its
// own, since uniform choices would make all programs similar.

#ifndef BUFSMITH_GENERATORS_POLICY_H
#define BUFSMITH_GENERATORS_POLICY_H

#include "generators/Generator.h"

namespace bufsmith {

/// Each `int` field after `sizes` is the probability, in percent, of the event
/// in its comment.
struct Policy {
  /// Prefix sums of the weights of all op table entries, and of those with
  /// `write`.
  std::vector<int> opWeights;
  std::vector<int> writeWeights;
  llvm::SmallVector<mlir::Type, 2> elements;
  /// A null entry means no encoding, or the default memory space.
  llvm::SmallVector<mlir::Attribute, 2> encodings;
  llvm::SmallVector<mlir::Attribute, 2> spaces;
  int maxRank = 2;
  /// The dimension sizes. There are few, so that shapes often match.
  Dims sizes;
  /// A size, offset or stride is dynamic.
  int dynamic = 0;
  /// A known index comes from an argument rather than a constant.
  int hidden = 0;
  /// A size is 0 or 1, or a slice covers its source.
  int degenerate = 0;
  /// An operand is an alias of the previous operand.
  int aliasing = 0;
  /// An operand is among the newest values.
  int recency = 0;
  /// An unused value contributes to the results.
  int observed = 0;
  /// The body of an element-wise op contains tensor ops.
  int tensorOpsInBodies = 0;
  /// A loop yields a tensor that is not an update of its iteration argument.
  int nonEquivalentYields = 0;
  /// A region prefers one op table entry.
  int focus = 0;
  /// A loop has a lower bound above 0, or a step above 1.
  int nonNormalizedLoops = 0;
  /// A tensor argument or result of a region or function is unranked.
  int unranked = 0;
  /// A function has a second `return`.
  int earlyReturns = 0;
};

Policy drawPolicy(mlir::MLIRContext &context, const Constraints &constraints,
                  Random &random);

} // namespace bufsmith

#endif // BUFSMITH_GENERATORS_POLICY_H
