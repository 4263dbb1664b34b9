// Counts how often each op is generated, compiled, executed and bufferized in
// place, to show what a campaign tests.

#ifndef BUFSMITH_FUZZ_OPSTATISTICS_H
#define BUFSMITH_FUZZ_OPSTATISTICS_H

#include "oracles/Check.h"

#include <atomic>

namespace bufsmith {

/// The counts are shared with forks.
class OpStatistics {
public:
  explicit OpStatistics(mlir::MLIRContext &context);

  /// Counts the ops of `program` before it is checked.
  void addGenerated(const TestCase &program);
  /// If `program` compiled, runs it and One-Shot's analysis again, to count its
  /// executed ops and in-place decisions.
  void addChecked(CheckContext &checkContext, const TestCase &program,
                  const Verdict &verdict);

  void printTable(llvm::raw_ostream &os) const;

private:
  enum Column : uint8_t { Generated, Compiled, Executed, InPlace, OutOfPlace };
  using Row = std::array<std::atomic<int64_t>, 5>;
  static constexpr size_t kMaxOps = 4096;

  void incrementCount(mlir::Operation *op, Column column);

  llvm::DenseMap<mlir::OperationName, size_t> rowIndices;
  std::shared_ptr<std::array<Row, kMaxOps>> rows;
};

} // namespace bufsmith

#endif // BUFSMITH_FUZZ_OPSTATISTICS_H
