// Turns a finding into files and commands for MLIR's stock tools.

#ifndef BUFSMITH_REPORTS_REPRODUCER_H
#define BUFSMITH_REPORTS_REPRODUCER_H

#include "ir/TestCaseReader.h"
#include "oracles/Check.h"
#include "reports/StockTools.h"
#include "reports/store/Records.h"

namespace bufsmith {

inline constexpr llvm::StringLiteral kReproducerFile = "repro.mlir";

struct Reproducer {
  /// The text of `repro.mlir`. Each op keeps its line number in the reduced
  /// program.
  std::string program;
  /// The text of `twin.mlir`, if the finding compares allocations with a twin.
  std::string twin;
  std::string commands;
  /// For a miscompilation, why `commands` only compile `program`; empty if they
  /// also run it.
  std::string whyNotRun;
  /// What the driver in `program` prints, such as "result #0 at [1]".
  std::vector<std::string> printedScalars;
  /// The correct standard output of `commands`, if that is known.
  std::optional<std::string> expectedOutput;
  /// The output of `commands`, if they have been run.
  std::optional<CommandOutput> actualOutput;
  /// Whether `actualOutput` shows the failure.
  bool showsFailure = false;

  /// The reasons, if any, why stock `mlir-opt` cannot reproduce the finding.
  bool needsDownstreamPass = false;
  std::string unknownPass;
  std::string parseError;
};

/// Builds the reproducer of `finding`. `reduced` is its reduced program, parsed
/// without plugins. With `runsCommands`, runs the commands with `tools` if they
/// need no plugin.
Reproducer makeReproducer(const Finding &finding, const Chunk &reduced,
                          CheckContext &checkContext, const StockTools &tools,
                          bool runsCommands);

} // namespace bufsmith

#endif // BUFSMITH_REPORTS_REPRODUCER_H
