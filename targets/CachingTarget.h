// A target that compiles each module through the same passes only once.

#ifndef BUFSMITH_TARGETS_CACHINGTARGET_H
#define BUFSMITH_TARGETS_CACHINGTARGET_H

#include "targets/Target.h"

#include <deque>

namespace bufsmith {

class CachingTarget : public Target {
public:
  explicit CachingTarget(Target &target) : target(target) {}

  llvm::Expected<Pipeline> resolvePipeline(Passes passes) override {
    return target.resolvePipeline(passes);
  }
  Compilation compile(mlir::OwningOpRef<mlir::ModuleOp> module,
                      Passes passes) override {
    return getOrCompile(std::move(module), passes).clone();
  }
  std::optional<std::string> findRoundTripError(mlir::ModuleOp module,
                                                llvm::StringRef pass) override {
    return target.findRoundTripError(module, pass);
  }

  /// Whether any compilation so far has given no output.
  bool hasFailedCompilation() const;

  /// Whether `other` gives the same result for each compilation so far.
  bool agreesWith(CachingTarget &other) const;

private:
  struct Entry {
    mlir::OwningOpRef<mlir::ModuleOp> input;
    Pipeline passes;
    Compilation compilation;
  };

  const Compilation &getOrCompile(mlir::OwningOpRef<mlir::ModuleOp> module,
                                  Passes passes);

  Target &target;
  std::deque<Entry> entries;
};

} // namespace bufsmith

#endif // BUFSMITH_TARGETS_CACHINGTARGET_H
