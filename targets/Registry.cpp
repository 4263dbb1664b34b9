#include "targets/Registry.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include <mutex>

using namespace mlir;

namespace bufsmith {

llvm::Expected<std::unique_ptr<MLIRContext>>
makeContext(ArrayRef<std::string> passPlugins,
            ArrayRef<std::string> dialectPlugins,
            const DialectRegistry *downstream) {
  static std::once_flag passesRegistered;
  std::call_once(passesRegistered, [] {
    registerAllPasses();
    registerDownstreamPass();
  });
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  for (const std::string &path : dialectPlugins) {
    llvm::Expected<DialectPlugin> plugin = DialectPlugin::load(path);
    if (!plugin)
      return plugin.takeError();
    plugin->registerDialectRegistryCallbacks(registry);
  }
  for (const std::string &path : passPlugins) {
    llvm::Expected<PassPlugin> plugin = PassPlugin::load(path);
    if (!plugin)
      return plugin.takeError();
    plugin->registerPassRegistryCallbacks();
  }
  auto context =
      std::make_unique<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  if (downstream) {
    context->appendDialectRegistry(*downstream);
    for (StringRef name : downstream->getDialectNames())
      context->getOrLoadDialect(name);
  }
  context->allowUnregisteredDialects();
  // Printing an op verifies it first, which is slow and may crash.
  context->printOpOnDiagnostic(false);
  return context;
}

} // namespace bufsmith
