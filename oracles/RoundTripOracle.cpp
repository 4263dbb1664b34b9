// Oracle: the output parses again after it is printed in custom form.

#include "oracles/Oracle.h"
#include "oracles/localization/Symptom.h"

namespace bufsmith {

std::optional<Verdict> checkRoundTrip(StageOutput &stage) {
  if (!stage.runner.isPassByPass())
    return std::nullopt;
  std::optional<std::string> error = stage.runner.target.findRoundTripError(
      stage.output, stage.passes.back().name);
  if (!error)
    return std::nullopt;
  return makeFinding(FailureKind::InvalidIR,
                     "does not parse: " + normalizeDiagnostic(*error),
                     "the printed output does not parse again: " + *error);
}

} // namespace bufsmith
