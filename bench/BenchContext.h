// The inputs that all measurements of `bench` take from the command line.

#ifndef BUFSMITH_BENCH_BENCHCONTEXT_H
#define BUFSMITH_BENCH_BENCHCONTEXT_H

#include "oracles/Check.h"
#include "triage/FreshProcessRunner.h"

namespace bufsmith {

struct BenchContext {
  CheckContext &checkContext;
  uint64_t seed = 0;
  /// The approximate number of ops in a program.
  uint64_t size = 0;
  /// The resolved value of `--pipeline`.
  std::optional<Pipeline> pipeline;
  CheckCommand checkCommand;
};

} // namespace bufsmith

#endif // BUFSMITH_BENCH_BENCHCONTEXT_H
