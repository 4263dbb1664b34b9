// `bench --power`: how soon a campaign finds each planted fault.

#ifndef BUFSMITH_BENCH_POWER_H
#define BUFSMITH_BENCH_POWER_H

#include "bench/BenchContext.h"
#include "triage/KnownIssues.h"

namespace bufsmith {

struct PowerOptions {
  /// Glob patterns that select faults by name; an empty list selects all.
  std::vector<std::string> faults;
  /// The CPU time after which a fault counts as missed.
  Seconds cap{30};
  /// A hit counts only if triage takes it for none of these.
  std::vector<KnownTestCase> known;
  bool asJSON = false;
};

/// Runs one campaign for each selected fault, below `temporaryDirectory`, and
/// prints the results.
llvm::Error measurePower(const BenchContext &bench, const PowerOptions &options,
                         llvm::StringRef temporaryDirectory);

} // namespace bufsmith

#endif // BUFSMITH_BENCH_POWER_H
