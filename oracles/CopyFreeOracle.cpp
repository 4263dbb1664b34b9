// Oracle: a program that needs no copy by construction gets none.

#include "generators/CopyFree.h"
#include "oracles/Oracle.h"
#include "oracles/localization/Localization.h"

using namespace mlir;
using llvm::formatv;

namespace bufsmith {

static bool allocatesOrCopies(const std::optional<Allocations> &allocations) {
  return allocations && allocations->count + allocations->copies > 0;
}

std::optional<Verdict> checkCopyFreedom(StageOutput &stage) {
  if (!avoidsCopies(stage.passes) || !mustBeCopyFree(stage.source) ||
      !allocatesOrCopies(stage.allocations))
    return std::nullopt;
  StageRunner &runner = stage.runner;
  OwningOpRef<ModuleOp> module = cloneWithoutTwinMark(stage.source);
  // Deallocation adds buffers of its own.
  size_t passCount = countPassesBeforeDeallocation(stage.passes);
  for (size_t end = 1; end <= passCount; ++end) {
    module =
        runner.target.compile(std::move(module), stage.passes[end - 1]).module;
    if (!module)
      break;
    std::optional<Allocations> allocations =
        runner.runOracles(stage.source, *module, end).allocations;
    if (!allocatesOrCopies(allocations))
      continue;
    Verdict verdict = makeFinding(
        FailureKind::Allocations, "needless copy",
        formatv("each tensor is written after its last read, yet the program "
                "allocates {0} times and copies {1} times",
                allocations->count, allocations->copies));
    verdict.allocations = allocations;
    verdict.countReference = CountReference::CopyFree;
    return explainFailure(runner, std::move(verdict),
                          {stage.source, stage.source, *module, end});
  }
  return std::nullopt;
}

} // namespace bufsmith
