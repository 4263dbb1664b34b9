// The dialects and passes of the linked MLIR, and plugins.

#ifndef BUFSMITH_TARGETS_REGISTRY_H
#define BUFSMITH_TARGETS_REGISTRY_H

#include "ir/PassProperties.h"

#include "mlir/IR/MLIRContext.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <string>

namespace bufsmith {

/// Registers every upstream dialect and pass, and those of the plugins. The
/// context has no threads, so the process may fork. The `downstream` dialects
/// are also loaded, so that their ops can be built.
llvm::Expected<std::unique_ptr<mlir::MLIRContext>>
makeContext(llvm::ArrayRef<std::string> passPlugins = {},
            llvm::ArrayRef<std::string> dialectPlugins = {},
            const mlir::DialectRegistry *downstream = nullptr);

/// Registers `kDownstreamPass`.
void registerDownstreamPass();

/// The layout that the downstream pass gives a tensor at a function boundary;
/// null if its encoding asks for none.
mlir::Attribute getEncodingLayout(mlir::Type tensor);

} // namespace bufsmith

#endif // BUFSMITH_TARGETS_REGISTRY_H
