// The linked MLIR with one fault planted in it.

#ifndef BUFSMITH_BENCH_PLANTED_PLANTEDTARGET_H
#define BUFSMITH_BENCH_PLANTED_PLANTEDTARGET_H

#include "bench/planted/PlantedFault.h"
#include "targets/Target.h"

#include <atomic>

namespace bufsmith {

/// A target that patches the ops that `context` has loaded, until it is
/// destroyed. Only one instance may exist at a time.
class PlantedTarget : public Target {
public:
  PlantedTarget(mlir::MLIRContext &context, const PlantedFault &fault);
  PlantedTarget(const PlantedTarget &) = delete;
  PlantedTarget &operator=(const PlantedTarget &) = delete;
  ~PlantedTarget() override;

  llvm::Expected<Pipeline> resolvePipeline(Passes passes) override;
  Compilation compile(mlir::OwningOpRef<mlir::ModuleOp> module,
                      Passes passes) override;
  std::optional<TracedCompilation>
  compileUpToRewrite(mlir::OwningOpRef<mlir::ModuleOp> module,
                     const PassCall &pass, int32_t lastStep) override;

  /// Returns whether the fault is of `kind` and applies to `op` and `use`. If
  /// so, makes the fault's edit, if it has one.
  bool tryInject(PlantedFaultKind kind, mlir::Operation *op,
                 mlir::OpOperand *use = nullptr);

  /// Returns how often the fault has applied, in this process and its forks.
  int64_t getInjectionCount() const { return *injectionCount; }

  bool isEnabled = true;

private:
  void applyEdits(PlantedFaultKind kind, mlir::ModuleOp module);

  const PlantedFault &fault;
  std::unique_ptr<Target> linked;
  std::shared_ptr<std::atomic<int64_t>> injectionCount =
      makeShared<std::atomic<int64_t>>();
};

} // namespace bufsmith

#endif // BUFSMITH_BENCH_PLANTED_PLANTEDTARGET_H
