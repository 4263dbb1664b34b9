#include "oracles/native/Driver.h"

#include "oracles/native/Harness.h"

using namespace mlir;

namespace bufsmith {

OwningOpRef<ModuleOp> cloneWithoutBufsmithAttributes(ModuleOp source) {
  OwningOpRef<ModuleOp> module = source.clone();
  module->walk([](Operation *op) {
    for (NamedAttribute attribute : op->getAttrDictionary())
      if (attribute.getName().strref().starts_with("bufsmith."))
        op->removeAttr(attribute.getName());
  });
  return module;
}

llvm::Expected<OwningOpRef<ModuleOp>> buildDriver(const TestCase &testCase,
                                                  size_t invocationIndex) {
  OwningOpRef<ModuleOp> module =
      cloneWithoutBufsmithAttributes(*testCase.module);
  if (module->lookupSymbol(kDriverFunction))
    return llvm::createStringError("the program already has a @" +
                                   kDriverFunction);
  Harness harness(*module);
  if (llvm::Error error = harness.addCaller(
          kDriverFunction, testCase.invocations, invocationIndex))
    return error;
  return module;
}

} // namespace bufsmith
