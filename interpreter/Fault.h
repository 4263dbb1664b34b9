// The faults that stop an interpreter run, and its allocation statistics and
// limits.

#ifndef BUFSMITH_INTERPRETER_FAULT_H
#define BUFSMITH_INTERPRETER_FAULT_H

#include <cstdint>
#include <string>

namespace mlir {
class Operation;
} // namespace mlir

namespace bufsmith {

/// The reason why a run stopped. In a source program a fault is undefined
/// behaviour; in a compiler's output it is a bug.
struct Fault {
  enum Kind : uint8_t {
    /// The interpreter does not model an op or type of the program.
    Unsupported,
    Limit,
    TooManyIterations,

    /// Division by zero, mismatched shapes, a failed assertion and the like.
    Undefined,
    Uninitialized,
    OutOfBounds,
    UseAfterFree,
    DoubleFree,
    BadFree,
    Leak,
    ReturnedUnowned,
    ReadOnlyWrite,
    OverlappingCopy,
    WrongType,
    Race,
    StackOverflow,
  };

  Kind kind = Undefined;
  std::string message;
  mlir::Operation *op = nullptr;
  /// The other op of a race, or the op that created an invalid view.
  mlir::Operation *relatedOp = nullptr;
  /// For a race on a buffer, the op that reads.
  mlir::Operation *racingReader = nullptr;
  mlir::Operation *allocatedBy = nullptr;
  mlir::Operation *freedBy = nullptr;
  /// `Trace::unknownCall` at the time of the fault.
  mlir::Operation *unknownCall = nullptr;

  bool isInconclusive() const { return kind <= TooManyIterations; }
};

/// Counters of the heap allocations and copies that a run executed.
struct Allocations {
  int64_t count = 0;
  int64_t bytes = 0;
  int64_t copies = 0;
  int64_t copiedBytes = 0;
  int64_t peakBytes = 0;

  bool operator==(const Allocations &) const = default;
};

/// The default stack size of a Linux process.
constexpr int64_t kNativeStackBytes = int64_t{8} << 20;

struct Limits {
  /// Scalars in one tensor or buffer.
  int64_t cells = int64_t{1} << 26;
  /// Scalars in all live values, plus the interpreter's bookkeeping data
  /// measured in cells.
  int64_t liveCells = int64_t{1} << 27;
  /// Elements computed or moved.
  int64_t work = int64_t{1} << 31;
  /// Ops executed.
  int64_t ops = int64_t{1} << 32;
  /// Ops and elements in a source program's loop that has no trip count, after
  /// its first `unmeteredIterations` iterations.
  int64_t uncountedLoopWork = int64_t{1} << 27;
  int64_t unmeteredIterations = 16;
  /// Loop iterations, branches and calls.
  int64_t iterations = 50'000'000;
  /// Nested regions and calls.
  int depth = 2000;
  /// `Memory::stackBytes`. Exceeding it is a `Fault::StackOverflow`.
  int64_t stackBytes = INT64_MAX;
};

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_FAULT_H
