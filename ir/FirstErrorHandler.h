// Captures the diagnostics of a parse, a pass or a verification.

#ifndef BUFSMITH_IR_FIRSTERRORHANDLER_H
#define BUFSMITH_IR_FIRSTERRORHANDLER_H

#include "mlir/IR/Diagnostics.h"

namespace bufsmith {

/// Records the first error that MLIR reports during the handler's lifetime, and
/// drops all other diagnostics.
class FirstErrorHandler : public mlir::ScopedDiagnosticHandler {
public:
  explicit FirstErrorHandler(mlir::MLIRContext *context);

  std::string message;
  std::optional<mlir::Location> location;
};

} // namespace bufsmith

#endif // BUFSMITH_IR_FIRSTERRORHANDLER_H
