#include "fuzz/OpStatistics.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace bufsmith {

OpStatistics::OpStatistics(MLIRContext &context)
    : rows(makeShared<std::array<Row, kMaxOps>>()) {
  for (OperationName name :
       context.getRegisteredOperations().take_front(kMaxOps))
    rowIndices.try_emplace(name, rowIndices.size());
}

void OpStatistics::incrementCount(Operation *op, Column column) {
  if (auto row = rowIndices.find(op->getName()); row != rowIndices.end())
    ++(*rows)[row->second][column];
}

void OpStatistics::addGenerated(const TestCase &program) {
  program.module.get().getBody()->walk(
      [&](Operation *op) { incrementCount(op, Generated); });
}

void OpStatistics::addChecked(CheckContext &checkContext,
                              const TestCase &program, const Verdict &verdict) {
  if (!verdict.allocations)
    return;
  ModuleOp module = *program.module;
  module.getBody()->walk([&](Operation *op) { incrementCount(op, Compiled); });
  Program decoded(checkContext.semantics, module);
  for (const Invocation &invocation : program.invocations)
    runProgram(decoded, invocation);
  decoded.forEachExecuted([&](Operation *op) { incrementCount(op, Executed); });
  for (Operation &op : module.getOps())
    incrementCount(&op, Executed);

  const PassCall &firstPass = program.pipeline.front();
  if (!hasTrait(firstPass.name, PassTrait::OneShot) ||
      firstPass.isSet("copy-before-write"))
    return;
  PassCall analysis = firstPass;
  analysis.options.emplace_back("test-analysis-only");
  Compilation analysisOutput =
      checkContext.target.compile(module.clone(), analysis);
  if (analysisOutput.module)
    analysisOutput.module->walk([&](Operation *op) {
      if (auto decisions =
              op->getAttrOfType<ArrayAttr>("__inplace_operands_attr__"))
        for (StringRef decision : decisions.getAsValueRange<StringAttr>())
          if (decision != "none")
            incrementCount(op, decision == "true" ? InPlace : OutOfPlace);
    });
}

void OpStatistics::printTable(raw_ostream &os) const {
  constexpr const char *kRowFormat = "{0,-42}{1,11}{2,11}{3,11}{4,11}{5,14}\n";
  std::map<StringRef, const Row *> sorted;
  for (auto [name, index] : rowIndices)
    if ((*rows)[index][Generated] > 0)
      sorted[name.getStringRef()] = &(*rows)[index];
  os << llvm::formatv(kRowFormat, "op", "generated", "compiled", "executed",
                      "in place", "out of place");
  for (auto [name, row] : sorted) {
    // An op without a tensor operand has no in-place decision.
    bool isDecided = (*row)[InPlace] + (*row)[OutOfPlace] > 0;
    auto formatCell = [&](Column column) {
      return column < InPlace || isDecided ? std::to_string((*row)[column])
                                           : "-";
    };
    os << llvm::formatv(kRowFormat, name, formatCell(Generated),
                        formatCell(Compiled), formatCell(Executed),
                        formatCell(InPlace), formatCell(OutOfPlace));
  }
}

} // namespace bufsmith
