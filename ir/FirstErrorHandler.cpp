#include "ir/FirstErrorHandler.h"

using namespace mlir;

namespace bufsmith {

FirstErrorHandler::FirstErrorHandler(MLIRContext *context)
    : ScopedDiagnosticHandler(context) {
  setHandler([this](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() != DiagnosticSeverity::Error || location)
      return;
    message = diagnostic.str();
    location = diagnostic.getLocation();
  });
}

} // namespace bufsmith
