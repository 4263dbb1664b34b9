// The table of program mutations. They preserve the contracts that the
// interpreter cannot check. The caller must check that a mutant verifies and is
// defined on its inputs.

#ifndef BUFSMITH_GENERATORS_MUTATIONS_MUTATIONS_H
#define BUFSMITH_GENERATORS_MUTATIONS_MUTATIONS_H

#include "generators/mutations/InsertionContext.h"

namespace bufsmith {

/// The program from which the `splice` mutation clones ops.
struct SpliceSource {
  mlir::ModuleOp module;

  const ProgramProfile &profile;
};

struct Mutation {
  llvm::StringLiteral name;
  /// Returns false if the mutation does not apply at `site`.
  bool (*apply)(Mutant &mutant, mlir::OpOperand &site,
                const SpliceSource &source);
  /// The maximum number of applications to one mutant.
  int repeats;
};

llvm::ArrayRef<Mutation> getMutationTable();

/// Randomly removes results and updates from `mutant`, which shrinks it and
/// changes which values are live.
void pruneProgram(Mutant &mutant);

/// Assigns a unique location to each op of `module`.
void renumberLocations(mlir::ModuleOp module);

} // namespace bufsmith

#endif // BUFSMITH_GENERATORS_MUTATIONS_MUTATIONS_H
