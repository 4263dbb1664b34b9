#include "targets/CachingTarget.h"

using namespace mlir;

namespace bufsmith {

const Compilation &CachingTarget::getOrCompile(OwningOpRef<ModuleOp> module,
                                               Passes passes) {
  for (const Entry &entry : entries)
    if (Passes(entry.passes) == passes &&
        OperationEquivalence::isEquivalentTo(*entry.input, *module,
                                             OperationEquivalence::None))
      return entry.compilation;
  Compilation compilation = target.compile(module->clone(), passes);
  return entries.emplace_back(std::move(module), passes, std::move(compilation))
      .compilation;
}

bool CachingTarget::hasFailedCompilation() const {
  return llvm::any_of(
      entries, [](const Entry &entry) { return !entry.compilation.module; });
}

static bool areEqual(const Compilation &lhs, const Compilation &rhs) {
  if (lhs.module && rhs.module)
    return OperationEquivalence::isEquivalentTo(
        *lhs.module, *rhs.module, OperationEquivalence::IgnoreLocations);
  if (lhs.status == Compilation::Died && rhs.status == Compilation::Died)
    return lhs.abnormalExit.pass == rhs.abnormalExit.pass &&
           lhs.abnormalExit.cause == rhs.abnormalExit.cause &&
           lhs.abnormalExit.signal == rhs.abnormalExit.signal;
  return lhs.status == rhs.status && lhs.pass == rhs.pass &&
         (lhs.status != Compilation::Refused || lhs.message == rhs.message);
}

bool CachingTarget::agreesWith(CachingTarget &other) const {
  return llvm::all_of(entries, [&](const Entry &entry) {
    return areEqual(
        entry.compilation,
        other.getOrCompile(entry.input.get().clone(), entry.passes));
  });
}

} // namespace bufsmith
