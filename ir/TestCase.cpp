#include "ir/TestCase.h"

#include "ir/FirstErrorHandler.h"
#include "ir/Queries.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;

namespace bufsmith {

TestCase TestCase::clone() const {
  return {module.get().clone(), invocations, pipeline,
          twin ? twin.get().clone() : nullptr, hasGeneratedInputs};
}

static std::string printWithFlags(Operation *module, OpPrintingFlags flags) {
  std::string text;
  llvm::raw_string_ostream os(text);
  module->print(os, flags.assumeVerified());
  return StringRef(text).rtrim().str() + "\n";
}

std::string printModule(Operation *module) {
  return printWithFlags(module, OpPrintingFlags());
}

std::string printParsableModule(Operation *module) {
  std::string text = printModule(module);
  FirstErrorHandler diagnosticSilencer(module->getContext());
  if (parseSourceString<ModuleOp>(text, module->getContext()))
    return text;
  return printWithFlags(module, OpPrintingFlags().printGenericOpForm());
}

/// An argument has no value if its type is not modelled or is too large. Such
/// an invocation is not recorded, and is generated again when the test case is
/// read.
static bool hasAllArguments(const Invocation &invocation) {
  return llvm::all_of(invocation.arguments,
                      [](const Data &data) { return data.format.type; });
}

static OwningOpRef<ModuleOp> cloneWithAttributes(const TestCase &testCase) {
  OwningOpRef<ModuleOp> module = testCase.module.get().clone();
  Builder builder(module->getContext());
  if (!testCase.pipeline.empty())
    module.get()->setAttr(
        kPipelineAttr, builder.getStringAttr(printPipeline(testCase.pipeline)));
  llvm::StringMap<SmallVector<Attribute>> inputsByFunction;
  for (const Invocation &invocation : testCase.invocations)
    if (hasAllArguments(invocation))
      inputsByFunction[invocation.function].push_back(builder.getArrayAttr(
          llvm::map_to_vector(invocation.arguments, toAttribute)));
  for (auto function : module->getOps<func::FuncOp>())
    if (ArrayRef<Attribute> inputs = inputsByFunction[function.getName()];
        !inputs.empty() && function.getNumArguments() > 0)
      function->setAttr(kInputsAttr, builder.getArrayAttr(inputs));
  return module;
}

std::string printTestCase(const TestCase &testCase) {
  return printParsableModule(*cloneWithAttributes(testCase));
}

std::string printTestCaseUnchecked(const TestCase &testCase) {
  return printModule(*cloneWithAttributes(testCase));
}

bool countsTowardsSize(Operation *op) {
  Operation *parent = op->getParentOp();
  if (!parent || isa<func::FuncOp>(op) ||
      op->hasTrait<OpTrait::ConstantLike>() ||
      op->hasTrait<OpTrait::IsTerminator>())
    return false;
  return !hasImplicitBody(parent);
}

int countOps(Operation *module) {
  int count = 0;
  module->walk([&](Operation *op) { count += countsTowardsSize(op); });
  return count;
}

} // namespace bufsmith
