#include "oracles/Oracle.h"

namespace bufsmith {

constexpr auto kOracles = std::to_array<Oracle>({
    {Oracle::EachStage, checkRoundTrip},
    {Oracle::EachStage, checkMemorySpaces},
    {Oracle::EachStage, checkBoundaryLayouts},
    {Oracle::EachStage, checkExecution},
    {Oracle::WholePipeline, checkCopyFreedom},
    {Oracle::WholePipeline, checkTwin},
});

std::optional<Verdict> applyOracles(Oracle::Scope scope, StageOutput &stage) {
  for (const Oracle &oracle : kOracles)
    if (oracle.scope == scope)
      if (std::optional<Verdict> verdict = oracle.check(stage))
        return verdict;
  return std::nullopt;
}

} // namespace bufsmith
