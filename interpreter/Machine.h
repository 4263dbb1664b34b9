// The state of one run of a program (`Machine`), and the interface through
// which an op's semantics accesses it (`Step`).

#ifndef BUFSMITH_INTERPRETER_MACHINE_H
#define BUFSMITH_INTERPRETER_MACHINE_H

#include "interpreter/Memory.h"
#include "interpreter/Program.h"
#include "interpreter/Trace.h"
#include "interpreter/Views.h"

#include "mlir/IR/BuiltinAttributeInterfaces.h"
#include "llvm/ADT/MapVector.h"

namespace bufsmith {

/// Selects the semantics of `to_tensor` and `to_buffer`, which differ between a
/// user's program and a bufferizer's output.
enum class Level : uint8_t {
  /// `to_tensor` and `to_buffer` copy, and violating their contracts is
  /// undefined behaviour.
  Source,
  /// The output of passes on tensors: both ops copy, and their contracts are
  /// not checked.
  Transformed,
  /// The output of a bufferizer: both ops return a view of their operand.
  Compiled,
};

struct HashLog;
struct Row;

struct Frame {
  const Function &function;
  std::vector<Datum> slots;
};

struct GPUThread;

class Machine {
public:
  Machine(Program &program, Level level, const Limits &limits)
      : program(program), level(level), memory(limits) {}

  Datums call(mlir::Operation *function, Datums arguments);
  /// Runs `region`, whose arguments must be set. Returns the terminator that
  /// exited it, or null after a fault.
  Instruction *runRegion(Frame &frame, DecodedRegion region);
  void run(Frame &frame, Instruction &instruction);
  void setArguments(Frame &frame, const DecodedBlock &block, Datums &arguments);
  /// Counts a loop iteration, branch or call. Returns false if the run must
  /// stop.
  bool countIteration();
  /// Fails immediately if the `tripCount` of a source program's loop exceeds
  /// the iteration limit.
  void checkTripCount(int64_t tripCount);
  /// One execution of a loop that has no trip count, and so may not terminate.
  struct UncountedLoop {
    int64_t trips = 0;
    int64_t workBefore = 0;
  };
  void countTrip(UncountedLoop &loop);
  /// Returns the current value of the global `definition`, which is initialized
  /// on first use.
  ViewRef &getGlobal(mlir::Operation *definition);
  /// Copies `constant` into `view`, which must be a dense tensor, vector or
  /// buffer.
  void fillWithConstant(const View &view, mlir::Attribute constant);

  Program &program;
  const Level level;
  Memory memory;
  bool executesBufferCasts = true;
  bool copiesCallResults = false;
  int64_t iterations = 0;
  /// The number of ops executed before a tensor op first went out of bounds.
  int64_t progress = 0;
  /// The index of the successor that the last branch took.
  unsigned successor = 0;
  /// The current iteration indices of the innermost linalg op.
  const Dims *linalgPoint = nullptr;
  /// Set if large structured ops may be hashed instead of executed.
  HashLog *hashLog = nullptr;
  /// The mask of the enclosing `vector.mask`.
  ViewRef mask;
  /// The running thread of the enclosing `gpu.launch`, or null.
  const GPUThread *gpuThread = nullptr;
  /// The module that `program` was compiled from, or null.
  mlir::Operation *source = nullptr;
  Trace trace;
  std::vector<TracedValue> tracedValues;
  /// Set once the program has read the address of a buffer.
  bool hasReadAddress = false;
  /// Called for each op result and block argument.
  std::function<void(mlir::Value, const Datum &)> onValue;

private:
  void checkType(Datum &value, const TypeInfo &type);

  llvm::SmallDenseMap<mlir::Operation *, ViewRef> globals;
  int depth = 0;
  int64_t ops = 0;
};

/// One execution of one op.
class Step {
public:
  Step(Machine &machine, Frame &frame, Instruction &instruction)
      : machine(machine), memory(machine.memory), frame(frame),
        instruction(instruction) {}

  mlir::Operation *op() const { return instruction.op; }
  template <typename Op>
  Op as() const {
    return Op(op());
  }
  bool failed() const { return memory.failed(); }
  void fail(Fault::Kind kind, const llvm::Twine &message) {
    memory.fail(kind, message);
  }

  unsigned numOperands() const { return instruction.operands.size(); }
  const Datum &operand(unsigned index) const {
    return frame.slots[instruction.operands[index].slot];
  }
  const TypeInfo &operandType(unsigned index) const {
    return *frame.function.slotTypes[instruction.operands[index].slot];
  }
  /// `value` must be an operand of the op.
  const Datum &operator[](mlir::Value value) const {
    return operand(indexOf(value));
  }
  const View &view(mlir::Value value) const { return *(*this)[value].view; }
  /// Like `operand`, but moves the value out of its slot if this is its last
  /// use.
  Datum take(unsigned index);
  Datums takeAll(unsigned first = 0, unsigned count = ~0U);
  /// Returns the view that a destination-style op writes for its operand
  /// `value`: the buffer itself, or an unshared tensor with the same elements.
  ViewRef destination(mlir::Value value);
  /// Sets result `index` to the updated tensor `view`. Does nothing for an op
  /// on buffers, which has no result.
  void yieldDestination(ViewRef view, unsigned index = 0);

  /// Returns `cell` as a signed integer for control flow or addressing. Fails
  /// and returns 0 if `cell` is not specified.
  int64_t known(const Cell &cell, const ScalarFormat &format);
  int64_t integer(mlir::Value value);
  Dims integers(mlir::ValueRange values);
  /// Returns `statics` with its dynamic entries replaced by the values of
  /// `dynamics`.
  Dims mixed(llvm::ArrayRef<int64_t> statics, mlir::ValueRange dynamics);
  /// Returns the slice that the offsets, sizes and strides of `op` describe.
  /// `sliceType` determines the dropped dimensions.
  template <typename Op>
  Slice slice(Op op, const TypeInfo &sliceType) {
    return {mixed(op.getStaticOffsets(), op.getOffsets()),
            mixed(op.getStaticSizes(), op.getSizes()),
            mixed(op.getStaticStrides(), op.getStrides()),
            droppedDims(op.getStaticSizes(), sliceType.shape)};
  }

  const TypeInfo &resultType(unsigned index = 0) const {
    return *frame.function.slotTypes[instruction.firstResult + index];
  }
  void set(Datum value, unsigned index = 0) {
    frame.slots[instruction.firstResult + index] = std::move(value);
  }
  void setAll(Datums values);
  /// Returns a new value of the first result's type.
  ViewRef makeResult(mlir::ValueRange dynamicSizes = {});

  /// Runs `region` and returns its terminator, or `std::nullopt` after a fault.
  std::optional<Step> enter(unsigned region, Datums arguments = {});
  /// Runs `region` and returns the yielded values, or an empty list after a
  /// fault.
  Datums runRegion(unsigned region, Datums arguments = {});
  /// Makes this op the current op again after a region has run.
  void resume() {
    memory.op = instruction.op;
    memory.writer = instruction.id;
  }

  /// Returns the result of `prepare`, which is called only on the op's first
  /// execution.
  template <typename Prepare>
  auto &cached(Prepare prepare) {
    struct Holder : OpCache {
      explicit Holder(Prepare &prepare) : value(prepare()) {}
      std::invoke_result_t<Prepare> value;
    };
    if (!instruction.cache)
      instruction.cache =
          machine.program.addOpCache(std::make_unique<Holder>(prepare));
    return static_cast<Holder *>(instruction.cache)->value;
  }

  Machine &machine;
  Memory &memory;
  Frame &frame;
  Instruction &instruction;
  /// Set if an op on scalars may execute a whole row of iterations.
  Row *row = nullptr;

private:
  unsigned indexOf(mlir::Value value) const;
  static llvm::SmallVector<bool, 4>
  droppedDims(llvm::ArrayRef<int64_t> sizes, llvm::ArrayRef<int64_t> keptSizes);
};

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_MACHINE_H
