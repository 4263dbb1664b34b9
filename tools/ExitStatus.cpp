#include "tools/ExitStatus.h"

#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace bufsmith {

ExitStatus reportError(const Twine &message) {
  WithColor::error(errs(), "bufsmith") << message << '\n';
  return kBadInput;
}

ExitStatus reportError(Error error) {
  return reportError(toString(std::move(error)));
}

ExitStatus getExitStatus(const Verdict &verdict) {
  switch (verdict.verdictKind) {
  case VerdictKind::Ok:
    return kDone;
  case VerdictKind::Finding:
    return verdict.inBaseline ? kDone : kFinding;
  case VerdictKind::InvalidInput:
    return kBadInput;
  default:
    return kInconclusive;
  }
}

ExitStatus combineExitStatuses(ExitStatus lhs, ExitStatus rhs) {
  return lhs == kDone || rhs == kDone ? std::max(lhs, rhs) : std::min(lhs, rhs);
}

} // namespace bufsmith
