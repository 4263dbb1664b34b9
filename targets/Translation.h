// Programs as text for another release of MLIR. The generic form is used, as it
// changes least and needs no parser for a downstream dialect.

#ifndef BUFSMITH_TARGETS_TRANSLATION_H
#define BUFSMITH_TARGETS_TRANSLATION_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/StringSet.h"

namespace bufsmith {

/// By default, it is for the linked release.
class Translation {
public:
  /// Finds out how a tool differs. `echo` returns what it prints for a text
  /// when it runs no pass, or nothing if it rejects the text.
  static Translation
  probeTool(mlir::MLIRContext &context,
            llvm::function_ref<std::string(llvm::StringRef)> echo);

  /// Fails if the tool would read the program as something else.
  llvm::Expected<std::string>
  printProgram(mlir::OwningOpRef<mlir::ModuleOp> module) const;

  /// Fails if the linked MLIR cannot parse or verify the text.
  llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
  parseProgram(llvm::StringRef text, mlir::MLIRContext &context) const;

private:
  /// `bufferization.to_buffer` has its old name.
  bool hasToMemref = false;
  /// The body of a `linalg.map` has no argument for the init.
  bool mapOmitsInit = false;
  /// Named ops whose `indexing_maps` are silently dropped.
  llvm::StringSet<> ignoresMaps;
};

/// The location that `text` spells as an attribute, if it does.
std::optional<mlir::Location> parseLocation(llvm::StringRef text,
                                            mlir::MLIRContext &context);

} // namespace bufsmith

#endif // BUFSMITH_TARGETS_TRANSLATION_H
