// The speed measurements of `bench`, in CPU time on one core.

#ifndef BUFSMITH_BENCH_SPEED_H
#define BUFSMITH_BENCH_SPEED_H

#include "bench/BenchContext.h"

namespace bufsmith {

struct SpeedOptions {
  /// The duration of each campaign.
  Seconds time{10};
  /// Whether to also measure other sizes, the engines, an external target and
  /// the other commands.
  bool isFull = false;
};

/// Returns the measurements by name. Writes temporary files to the directory
/// `temporaryDirectory`.
llvm::Expected<std::map<std::string, double>>
measureSpeed(const BenchContext &bench, const SpeedOptions &options,
             llvm::StringRef temporaryDirectory);

} // namespace bufsmith

#endif // BUFSMITH_BENCH_SPEED_H
