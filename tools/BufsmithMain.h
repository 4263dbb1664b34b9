// The entry point of bufsmith, and of any project that embeds it.

#ifndef BUFSMITH_TOOLS_BUFSMITHMAIN_H
#define BUFSMITH_TOOLS_BUFSMITHMAIN_H

#include "generators/ProgramBuilder.h"
#include "interpreter/Machine.h"

#include "mlir/IR/DialectRegistry.h"

namespace bufsmith {

/// The dialects and ops that a project adds to upstream MLIR. Its passes go
/// into MLIR's own registry, as they do for `MlirOptMain`.
struct Extension {
  mlir::DialectRegistry dialects;
  /// The generator of each op.
  OpTable generators;
  /// The interpreter's semantics of each op, by op name.
  llvm::StringMap<Meaning> meanings;
};

/// Runs the command that `argv` names, and returns the exit status.
int bufsmithMain(int argc, char **argv, const Extension &extension);

} // namespace bufsmith

#endif // BUFSMITH_TOOLS_BUFSMITHMAIN_H
