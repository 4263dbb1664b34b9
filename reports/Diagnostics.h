// Prints a verdict as MLIR-style diagnostics that quote the source lines.

#ifndef BUFSMITH_REPORTS_DIAGNOSTICS_H
#define BUFSMITH_REPORTS_DIAGNOSTICS_H

#include "oracles/Verdict.h"

namespace bufsmith {

/// `source` is the text of the file `name`, to which the line numbers in the
/// notes of `verdict` refer.
void printDiagnostics(llvm::raw_ostream &os, const Verdict &verdict,
                      llvm::StringRef name, llvm::StringRef source);

} // namespace bufsmith

#endif // BUFSMITH_REPORTS_DIAGNOSTICS_H
