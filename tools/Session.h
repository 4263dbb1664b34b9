// What commands share: the TARGET options, and reading cases for that target.

#ifndef BUFSMITH_TOOLS_SESSION_H
#define BUFSMITH_TOOLS_SESSION_H

#include "fuzz/sources/TestCaseGenerator.h"
#include "ir/TestCaseReader.h"
#include "oracles/Check.h"
#include "reports/store/TestedConfiguration.h"
#include "tools/CommandLine.h"
#include "tools/Paths.h"

namespace bufsmith {

struct Extension;

class Session {
public:
  /// What the project that embeds us adds. `bufsmithMain` sets it.
  static inline const Extension *extension = nullptr;

  void addSeedOption(CommandLine &line, const char *help);
  void addEntryOption(CommandLine &line);
  void addSizeOption(CommandLine &line);
  void addPluginOptions(CommandLine &line);
  /// `--opt` and the options that need it.
  void addOptOptions(CommandLine &line);
  /// Includes the plugin and `--opt` options.
  void addTargetOptions(CommandLine &line);

  /// Sets up the context and the targets, once the command line is parsed.
  llvm::Error setUp();
  /// Parses the command line and sets up the target. Returns the status to exit
  /// with, if the command should not go on.
  std::optional<ExitStatus> parseAndSetUp(CommandLine &line,
                                          const StringList &arguments);

  /// Reads a file, and generates the inputs that it does not record.
  SourceFile readPrograms(llvm::StringRef path,
                          bool parsesInSandboxFirst = true);
  /// Also gives each program its resolved pipeline.
  SourceFile readTestCases(llvm::StringRef path);
  /// For a file that must hold one program.
  llvm::Expected<TestCase> readOneTestCase(llvm::StringRef path);

  /// `--pipeline`, or else a program's `own`, or else the default.
  Pipeline getUnresolvedPipeline(Passes own) const;
  /// Replaces a program's own pipeline by that one, resolved.
  llvm::Error choosePipeline(Pipeline &own);

  /// The arguments that start `bufsmith check` on this target.
  StringList getCheckCommand() const;

  /// The record of this target and baseline, for a command with `options`.
  TestedConfiguration describeConfiguration(StringList options) const;

  /// The options of the test cases that a command generates from `caseSeed`.
  TestCaseOptions getTestCaseOptions(uint64_t caseSeed) const {
    return {caseSeed, size, pipeline, *schedule};
  }

  CheckContext &getCheckContext() { return *checkContext; }

  std::optional<uint64_t> seed;
  std::optional<std::string> entryPoint;
  uint64_t size = TestCaseOptions().size;
  /// From `--pipeline`, resolved.
  std::optional<Pipeline> pipeline;
  std::optional<std::string> schedulePath;

private:
  llvm::Error setUpTargets();
  llvm::Error setUpPipeline();
  llvm::Error readSchedule();
  /// Gives the program of `chunk` the schedule and the default pipeline, where
  /// they apply.
  void completePipelines(Chunk &chunk);

  bool hasTarget = false;
  std::optional<std::string> pipelineText;
  Pipeline spelledPipeline;
  std::optional<std::string> opt;
  StringList optArguments;
  std::optional<std::string> optMLIRDirectory;
  std::optional<std::string> baselineOpt;
  StringList baselineArguments;
  std::optional<std::string> baselineMLIRDirectory;
  StringList passPlugins;
  StringList dialectPlugins;
  StringList deallocators;
  std::optional<Seconds> timeout;

  std::unique_ptr<mlir::MLIRContext> context;
  mlir::OwningOpRef<mlir::ModuleOp> schedule;
  Semantics semantics;
  std::unique_ptr<Target> target;
  std::unique_ptr<Target> baseline;
  std::unique_ptr<Target> reference;
  std::unique_ptr<CheckContext> checkContext;
};

/// The pipeline of `program`, which may be empty, and those of the later RUN
/// lines of its `chunk`.
inline std::vector<Pipeline> listPipelines(const TestCase &program,
                                           const Chunk &chunk) {
  std::vector<Pipeline> pipelines{program.pipeline};
  llvm::append_range(pipelines, chunk.otherPipelines);
  return pipelines;
}

/// Fails unless the file holds exactly one program.
llvm::Expected<TestCase> takeOnlyProgram(SourceFile &file);

} // namespace bufsmith

#endif // BUFSMITH_TOOLS_SESSION_H
