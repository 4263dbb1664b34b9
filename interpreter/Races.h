// Finds accesses whose outcome depends on the order of parallel iterations.

#ifndef BUFSMITH_INTERPRETER_RACES_H
#define BUFSMITH_INTERPRETER_RACES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

namespace mlir {
class Operation;
} // namespace mlir

namespace bufsmith {

/// Iterations run sequentially. An address key is any number that identifies
/// one scalar of memory.
class RaceDetector {
public:
  bool isActive() const { return !loops.empty(); }
  /// Returns the nesting depth, which is the index of the loop that is entered
  /// next.
  size_t getDepth() const { return loops.size(); }
  void enterLoop() { loops.emplace_back(); }
  void setIteration(int64_t iteration) { loops.back().iteration = iteration; }
  /// Returns the address keys to which iterations wrote different values.
  llvm::SmallVector<uint64_t> leaveLoop();

  /// `recordRead` and `recordWrite` return the op of another iteration that
  /// `op` races with, or null. With `onlyLoop`, the other loops have private
  /// copies of the scalar at `addressKey`.
  mlir::Operation *recordRead(uint64_t addressKey, mlir::Operation *op,
                              std::optional<size_t> onlyLoop = std::nullopt);
  mlir::Operation *recordWrite(uint64_t addressKey, mlir::Operation *op,
                               bool changesValue,
                               std::optional<size_t> onlyLoop = std::nullopt);

private:
  static constexpr int64_t kNoIteration = -1;
  static constexpr int64_t kMultipleIterations = -2;

  struct AccessHistory {
    int64_t readerIteration = kNoIteration;
    int64_t lastWriterIteration = kNoIteration;
    mlir::Operation *readOp = nullptr;
    mlir::Operation *writeOp = nullptr;
    bool changed = false;
    bool changedAfterRead = false;
    bool hasMultipleWriters = false;
    bool hasConflictingWrites = false;
  };
  /// The histories of adjacent keys are stored together, for locality.
  static constexpr uint64_t kKeysPerPage = 16;
  using Page = std::array<AccessHistory, kKeysPerPage>;
  struct Loop {
    AccessHistory &getHistory(uint64_t addressKey);

    int64_t iteration = 0;
    llvm::DenseMap<uint64_t, std::unique_ptr<Page>> pages;
  };

  llvm::MutableArrayRef<Loop> selectLoops(std::optional<size_t> onlyLoop);

  llvm::SmallVector<Loop, 2> loops;
};

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_RACES_H
