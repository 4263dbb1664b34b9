// Reads test cases from users' files.

#ifndef BUFSMITH_IR_TESTCASEREADER_H
#define BUFSMITH_IR_TESTCASEREADER_H

#include "ir/TestCase.h"

namespace bufsmith {

/// One program of a file.
struct Chunk {
  /// The line at which the chunk starts.
  unsigned line = 1;
  /// `std::nullopt` if the chunk cannot be read. The pipeline is the one in the
  /// file, unresolved, and empty if there is none. The inputs are those
  /// recorded in the file.
  std::optional<TestCase> program;
  /// Why the chunk cannot be read, as `FILE:LINE:COLUMN: cause`.
  std::string error;
  /// The pipelines of the RUN lines after the first.
  std::vector<Pipeline> otherPipelines;
  /// The RUN line number of the pipeline of `program`, then that of each of
  /// `otherPipelines`. Empty if the pipeline is not from a RUN line.
  std::vector<unsigned> runLineNumbers;
};

struct SourceFile {
  std::string name;
  /// The text that locations refer to. For bytecode, this is its printed form.
  std::string text;
  /// Never empty.
  std::vector<Chunk> chunks;
  bool isBytecode = false;

  /// Returns the text of `chunk`, preceded by blank lines so that it keeps its
  /// line numbers.
  std::string getChunkText(const Chunk &chunk) const;
};

struct ReadOptions {
  /// Whether a program's own pipeline will be used, and so must be well formed.
  bool needsPipeline = true;
  /// Called on each test case that has been read.
  llvm::function_ref<void(TestCase &)> complete;
  /// An additional verifier, which reports its errors as diagnostics.
  llvm::function_ref<mlir::LogicalResult(mlir::ModuleOp)> verify;
};

/// Parses `contents`, which is bytecode or text. Text is split into chunks at
/// `// -----`.
SourceFile readSource(llvm::StringRef name, llvm::StringRef contents,
                      mlir::MLIRContext &context, TypeCache &types,
                      const ReadOptions &options = {});

/// Parses the output of `printTestCase`. Returns `std::nullopt` if `text` is
/// invalid.
std::optional<TestCase> parseTestCase(llvm::StringRef text,
                                      mlir::MLIRContext &context,
                                      Semantics &semantics);

/// Reads the file at `path`; `-` is standard input. Some text crashes MLIR's
/// parser or verifier, so set `parsesInSandboxFirst` for an untrusted file.
SourceFile readSourceFile(llvm::StringRef path, mlir::MLIRContext &context,
                          TypeCache &types, bool parsesInSandboxFirst = false,
                          const ReadOptions &options = {});

} // namespace bufsmith

#endif // BUFSMITH_IR_TESTCASEREADER_H
