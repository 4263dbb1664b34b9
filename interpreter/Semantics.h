// The table that maps each op to the function that executes it.

#ifndef BUFSMITH_INTERPRETER_SEMANTICS_H
#define BUFSMITH_INTERPRETER_SEMANTICS_H

#include "interpreter/Types.h"

#include "mlir/IR/OperationSupport.h"
#include "llvm/ADT/StringMap.h"

namespace bufsmith {

class Step;

/// Runs one op: reads its operands and sets its results.
using Meaning = void (*)(Step &);

/// One instance is shared by all programs of one `MLIRContext`.
class Semantics {
public:
  /// Registers the ops of the upstream dialects.
  Semantics();

  void define(llvm::StringRef opName, Meaning meaning) {
    byName[opName] = meaning;
  }
  /// Gives `opName` the meaning of `definedOpName`, which must not depend on
  /// the class of the op.
  void defineAlias(llvm::StringRef opName, llvm::StringRef definedOpName) {
    define(opName, byName.at(definedOpName));
  }
  /// Returns the function that executes `op`, or null if `op` is not modelled.
  Meaning lookup(mlir::Operation *op);

  TypeCache types;

private:
  llvm::StringMap<Meaning> byName;
  llvm::DenseMap<mlir::OperationName, Meaning> resolved;
};

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_SEMANTICS_H
