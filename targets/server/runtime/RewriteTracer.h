// Records the IR between two steps of MLIR's greedy rewrite driver. It uses
// only API that is the same from MLIR 19 on.

#ifndef BUFSMITH_TARGETS_SERVER_RUNTIME_REWRITETRACER_H
#define BUFSMITH_TARGETS_SERVER_RUNTIME_REWRITETRACER_H

#include "mlir/IR/Action.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace bufsmith::server {

/// Step 2N is the folds that precede the Nth attempt to apply a pattern, and
/// step 2N+1 is that attempt. Tracing lasts as long as this object.
class RewriteTracer {
public:
  /// Takes a snapshot of `module` at the end of the step `lastStep`.
  RewriteTracer(mlir::ModuleOp module, int32_t lastStep)
      : module(module), context(*module.getContext()), lastStep(lastStep) {
    context.registerActionHandler([this](llvm::function_ref<void()> apply,
                                         const mlir::tracing::Action &action) {
      handleAction(apply, action);
    });
  }
  RewriteTracer(const RewriteTracer &) = delete;
  RewriteTracer &operator=(const RewriteTracer &) = delete;
  ~RewriteTracer() { context.registerActionHandler(nullptr); }

  /// Null if the passes had fewer steps.
  mlir::OwningOpRef<mlir::ModuleOp> snapshot;
  /// For each attempt, the name of its root op, a space, and MLIR's
  /// description.
  std::vector<std::string> rewrites;

private:
  void handleAction(llvm::function_ref<void()> apply,
                    const mlir::tracing::Action &action) {
    // The IR is inconsistent inside a pattern, and during a dialect conversion.
    bool isStep = action.getTag() == "apply-pattern" && isInGreedyDriver &&
                  !isInPattern && !action.getContextIRUnits().empty();
    if (!isStep) {
      bool wasInGreedyDriver = isInGreedyDriver;
      isInGreedyDriver |= action.getTag() == "GreedyPatternRewriteIteration";
      apply();
      isInGreedyDriver = wasInGreedyDriver;
      return;
    }
    llvm::raw_string_ostream description(rewrites.emplace_back());
    description << llvm::cast<mlir::Operation *>(
                       action.getContextIRUnits().front())
                       ->getName()
                << ' ';
    action.print(description);
    endStep();
    isInPattern = true;
    apply();
    isInPattern = false;
    endStep();
  }

  void endStep() {
    if (stepCount++ == lastStep)
      snapshot = module.clone();
  }

  mlir::ModuleOp module;
  mlir::MLIRContext &context;
  int32_t lastStep;
  int32_t stepCount = 0;
  bool isInGreedyDriver = false;
  bool isInPattern = false;
};

} // namespace bufsmith::server

#endif // BUFSMITH_TARGETS_SERVER_RUNTIME_REWRITETRACER_H
