// Runs an entry point of a module, on tensors or on buffers.

#ifndef BUFSMITH_INTERPRETER_INTERPRETER_H
#define BUFSMITH_INTERPRETER_INTERPRETER_H

#include "interpreter/Data.h"
#include "interpreter/Machine.h"

namespace bufsmith {

/// One call of an entry point.
struct Invocation {
  std::string function;
  std::vector<Data> arguments;
};

struct RunOptions {
  Level level = Level::Source;
  /// Set if a deallocation pass has run: the caller owns the returned buffers,
  /// and every other allocation must be freed.
  bool checkOwnership = false;
  /// The number of padding elements in the dynamic layouts of arguments.
  int64_t layoutGap = 0;
  /// Makes each call return copies of the callee's result buffers, as it may
  /// after passes that change their ownership.
  bool copiesCallResults = false;
  /// Whether `index_cast` on buffers is executed or reported as unsupported.
  /// One-Shot Bufferize produces it, but no later pass defines whether it
  /// copies or aliases.
  bool executesBufferCasts = true;
  Limits limits;
  ReadObserver observer;
  /// Called for each computed value, with a function that returns its contents.
  std::function<void(mlir::Value, llvm::function_ref<Data()>)> onValue;
  /// The module that the program was compiled from. It records which arguments
  /// are not writable, which a bufferizer's output no longer does.
  mlir::Operation *source = nullptr;
  /// `RunResult::unspecifiedCopies` of the run of `source`.
  UnspecifiedCopies unspecifiedCopies;
  /// Whether to fill `Trace::printedText`.
  bool keepsPrintedText = false;
  /// If set, large structured ops are hashed, and recorded in it.
  HashLog *hashLog = nullptr;
};

/// Returns the `layoutGap` for the invocation at `index`.
inline int64_t getLayoutGap(size_t index) {
  return static_cast<int64_t>((index + 1) % 3);
}

/// Returns true if `op` defines a mutable global, which is observed after a
/// call.
bool isMutableGlobal(mlir::Operation &op);

/// A value that is observable during or after the call.
struct Observation {
  enum Kind : uint8_t { Result, Argument, Global, Traced };

  Kind kind = Result;
  /// The index of the result or argument, the name of the global, or the
  /// description of the traced value.
  std::string name;
  Data data;
  /// For a traced value, its index in the trace and the op that traced it.
  size_t traceIndex = 0;
  mlir::Operation *op = nullptr;

  std::string describe() const;
};

struct RunResult {
  std::optional<Fault> fault;
  /// The function's results come first and the traced values last, in order.
  std::vector<Observation> observations;
  /// The op that returned the function's results.
  mlir::Operation *returnOp = nullptr;
  Allocations allocations;
  int64_t work = 0;
  /// Set if a tensor op went out of bounds, which a buffer op must not do.
  bool wentOutOfBounds = false;
  /// The number of ops executed before the first fault or out-of-bounds access.
  int64_t progress = 0;
  UnspecifiedCopies unspecifiedCopies;
  Trace trace;
  int64_t peakStackBytes = 0;

  llvm::ArrayRef<Observation> getTracedValues() const;
  /// Returns the observation that corresponds to `other`, which is from another
  /// run, or null.
  const Observation *findObservation(const Observation &other) const;
};

/// Returns the contents of `value`, which must not be poison or depend on a
/// race. `verb` says what the running op does with it, for the fault's message.
Data observeValue(Memory &memory, const Datum &value, const TypeInfo &type,
                  llvm::StringRef verb = "returns");

RunResult runProgram(Program &program, const Invocation &invocation,
                     const RunOptions &options = {});

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_INTERPRETER_H
