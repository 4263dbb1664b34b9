// Rewrites of the pipeline and the inputs.

#include "generators/twins/Twins.h"
#include "ir/Queries.h"
#include "reducers/Rewrite.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace bufsmith {

static bool hasTensors(ModuleOp module) {
  return containsOp(module, [](Operation *op) {
    return llvm::any_of(
        llvm::concat<Type>(op->getOperandTypes(), op->getResultTypes()),
        llvm::IsaPred<TensorType>);
  });
}

static int64_t countToTensorOps(ModuleOp module) {
  int64_t count = 0;
  module.walk([&](bufferization::ToTensorOp) { ++count; });
  return count;
}

/// Whether pass `index` is a bufferizer that later passes require. Passes on
/// buffers need not handle tensors, so a failure without it would be a false
/// positive.
static bool isNeededLater(Candidate &candidate, size_t index) {
  Passes passes = candidate.program.pipeline;
  return isBufferizer(passes[index]) && hasTensors(candidate.getModule()) &&
         !llvm::all_of(passes.drop_front(index + 1), keepsSourceLevel);
}

/// Drops passes. The alternatives are each suffix of the pipeline, then each
/// single pass.
const Rewrite kDropPasses{
    "drop-passes",
    [](const TestCase &best, Operation *op) {
      return countIfModule(op, 2 * (best.pipeline.size() - 1));
    },
    [](Candidate &candidate, Operation *, int alternative) {
      Pipeline &pipeline = candidate.program.pipeline;
      size_t suffixCount = pipeline.size() - 1;
      if (std::cmp_less(alternative, suffixCount)) {
        pipeline.resize(alternative + 1);
        return true;
      }
      if (isNeededLater(candidate, alternative - suffixCount))
        return false;
      pipeline.erase(pipeline.begin() +
                     static_cast<ptrdiff_t>(alternative - suffixCount));
      return true;
    },
    true};

const Rewrite kDropOption{
    "drop-option",
    [](const TestCase &best, Operation *op) {
      size_t optionCount = 0;
      for (const PassCall &pass : best.pipeline)
        optionCount += pass.options.size();
      return countIfModule(op, optionCount);
    },
    [](Candidate &candidate, Operation *, int alternative) {
      for (auto [index, pass] : llvm::enumerate(candidate.program.pipeline)) {
        if (alternative >= std::ssize(pass.options)) {
          alternative -= static_cast<int>(pass.options.size());
          continue;
        }
        bool isNeeded =
            StringRef(pass.options[alternative]).starts_with(kBoundaries) &&
            isNeededLater(candidate, index);
        pass.options.erase(pass.options.begin() + alternative);
        return !isNeeded;
      }
      return false;
    },
    true};

/// Replaces the program by the first pass's output, if a user could have
/// written that output.
const Rewrite kApplyFirstPass{
    "apply-first-pass",
    [](const TestCase &best, Operation *op) {
      return countIfModule(
          op, best.pipeline.size() > 1 &&
                  !findPass(best.pipeline.front(), PassRole::Deallocator));
    },
    [](Candidate &candidate, Operation *, int) {
      TestCase &program = candidate.program;
      PassCall first = program.pipeline.front();
      program.pipeline.erase(program.pipeline.begin());
      if (llvm::is_contained(candidate.checkContext.deallocators, first.name))
        return false;
      if (hasTrait(first.name, PassTrait::OneShot))
        first.options.push_back(kBoundaries.str());
      int64_t toTensorCount = countToTensorOps(*program.module);
      program.module = candidate.checkContext.target
                           .compile(std::move(program.module), first)
                           .module;
      // A new `to_tensor` asserts an aliasing property that the original
      // program did not.
      return program.module &&
             countToTensorOps(*program.module) <= toTensorCount &&
             (keepsSourceLevel(first) || !hasTensors(*program.module));
    },
    true};

/// Keeps only the original or only the twin, if the failure does not need both.
const Rewrite kBecomeTwin{
    "become-twin",
    [](const TestCase &, Operation *op) { return countIfModule(op, 2); },
    [](Candidate &candidate, Operation *, int alternative) {
      candidate.program.module =
          alternative ? makeTwin(candidate.getModule()).module
                      : cloneWithoutTwinMark(candidate.getModule());
      return bool(candidate.program.module);
    }};

const Rewrite kKeepOneInput{
    "keep-one-input",
    [](const TestCase &best, Operation *op) {
      return countIfModule(
          op, best.invocations.size() > 1 ? best.invocations.size() : 0);
    },
    [](Candidate &candidate, Operation *, int alternative) {
      std::vector<Invocation> &invocations = candidate.program.invocations;
      invocations = {invocations[alternative]};
      // Every public function would be run, so make the others private.
      for (auto symbol : candidate.getModule().getOps<FunctionOpInterface>())
        if (symbol.getName() != invocations.front().function)
          symbol.setPrivate();
      return true;
    }};

} // namespace bufsmith
