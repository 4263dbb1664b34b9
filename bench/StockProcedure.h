// Measures the cost of a differential check with MLIR's stock tools.

#ifndef BUFSMITH_BENCH_STOCKPROCEDURE_H
#define BUFSMITH_BENCH_STOCKPROCEDURE_H

#include "fuzz/sources/TestCaseGenerator.h"

namespace bufsmith {

/// Returns the path of the tool `name` of the MLIR that bufsmith was built
/// with.
std::string getStockToolPath(llvm::StringRef name);

/// Runs the command `arguments` and adds its CPU time to `time`. Returns
/// whether it succeeded.
bool runTimed(llvm::ArrayRef<std::string> arguments, Seconds &time,
              Seconds timeout = Seconds(10));

/// Returns the mean CPU time of running `mlir-opt | mlir-runner` with a test
/// case's pipeline, and again with `copy-before-write` as the reference. Uses
/// the first `count` test cases that the stock tools can run, and writes
/// temporary files to `directory`.
llvm::Expected<Seconds> timeStockCheck(TestCaseGenerator &generator, int count,
                                       llvm::StringRef directory);

} // namespace bufsmith

#endif // BUFSMITH_BENCH_STOCKPROCEDURE_H
