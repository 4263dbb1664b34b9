// Inserts generated ops into an existing program, before a chosen operand use.

#ifndef BUFSMITH_GENERATORS_MUTATIONS_INSERTIONCONTEXT_H
#define BUFSMITH_GENERATORS_MUTATIONS_INSERTIONCONTEXT_H

#include "generators/ProgramBuilder.h"
#include "generators/mutations/ProgramProfile.h"

namespace bufsmith {

/// Whether inserted ops may use the tensor or buffer `value`. This excludes a
/// shared output, which other iterations write, and a deallocated tensor.
bool isUsableOperand(mlir::Value value, const ProgramProfile &profile);

/// A program that is being mutated, with its profile.
struct Mutant {
  GeneratedProgram program;
  ProgramProfile profile;
  const Constraints &constraints;
  TypeCache &types;
  Random &random;

  /// Returns the executed tensor operands that may be replaced, and before
  /// whose owner ops may be inserted.
  llvm::SmallVector<mlir::OpOperand *> findSites();
};

/// Splits the block before the owner of `site` for the lifetime of the object.
class InsertionContext {
public:
  InsertionContext(Mutant &mutant, mlir::OpOperand &site);
  InsertionContext(const InsertionContext &) = delete;
  InsertionContext &operator=(const InsertionContext &) = delete;
  /// Merges the split block, and passes the new parameters from callers and
  /// inputs.
  ~InsertionContext();

  /// Sets `site` to `tensor`, which must have the shape of `operand`.
  void replaceOperand(const Shaped &tensor);
  /// Makes the program's results depend on the inserted values that are unused.
  void observeUnusedValues();

  ProgramBuilder builder;
  /// The current value of `site`.
  const Shaped *operand = nullptr;

private:
  void addToScope(mlir::Value value, bool includeBuffers);
  void passNewParameters();

  Mutant &mutant;
  mlir::OpOperand &site;
  /// The second half of the split block, starting at the owner of `site`.
  mlir::Block *tailBlock = nullptr;
  llvm::DenseMap<mlir::Value, const Shaped *> shapedValues;
  size_t oldParameterCount = 0;
  size_t oldTensorCount = 0;
  size_t oldScalarCount = 0;
};

} // namespace bufsmith

#endif // BUFSMITH_GENERATORS_MUTATIONS_INSERTIONCONTEXT_H
