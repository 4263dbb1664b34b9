// The gpu dialect, interpreted on the CPU. A launch is a parallel loop over
// blocks, and each part of a block between two barriers is a parallel loop over
// threads.

#include "interpreter/dialects/Dialects.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace bufsmith {

/// Each member has an entry for x, y and z.
struct GPUThread {
  Dims blockId;
  Dims threadId;
  Dims gridSize;
  Dims blockSize;
};

namespace {

using OpSet = llvm::SmallPtrSet<Operation *, 4>;

/// Returns the barriers in `launch`, and the ops that enclose them.
OpSet findSynchronizingOps(gpu::LaunchOp launch) {
  OpSet ops;
  if (launch.getBody().hasOneBlock())
    launch.walk([&](gpu::BarrierOp barrier) {
      for (Operation *op = barrier; op != launch; op = op->getParentOp())
        ops.insert(op);
    });
  return ops;
}

/// Runs the threads of one block. They run one after another up to the next op
/// that is or encloses a barrier, which they all execute together.
class GPUBlockExecutor {
public:
  GPUBlockExecutor(Step &step, const OpSet &synchronizingOps, GPUThread thread)
      : step(step), machine(step.machine), memory(step.memory),
        synchronizingOps(synchronizingOps), thread(std::move(thread)),
        threadCount(
            getCheckedCount(this->thread.blockSize).value_or(INT64_MAX)) {}

  void run() {
    llvm::SaveAndRestore<const GPUThread *> threadGuard(machine.gpuThread,
                                                        &thread);
    workgroupBuffers = allocateAttributions(
        step.as<gpu::LaunchOp>().getWorkgroupAttributions());
    memory.enterParallel();
    if (synchronizingOps.empty())
      forEachThread([&](int64_t) { step.runRegion(0, makeArguments()); });
    else
      runWithBarriers();
    memory.leaveParallel();
  }

private:
  Datums allocateAttributions(ArrayRef<BlockArgument> attributions) {
    Datums buffers;
    for (BlockArgument attribution : attributions) {
      const TypeInfo &type =
          machine.program.semantics.types.get(attribution.getType());
      if (type.kind != TypeInfo::Buffer || !type.ranked ||
          ShapedType::isDynamicShape(type.shape)) {
        step.fail(Fault::Unsupported, "the attribution's type is not modelled");
        break;
      }
      buffers.emplace_back(memory.allocate(type, type.shape, Storage::Stack));
    }
    return buffers;
  }

  Datums makeArguments() {
    Datums arguments;
    for (int64_t value :
         llvm::concat<int64_t>(thread.blockId, thread.threadId, thread.gridSize,
                               thread.blockSize))
      arguments.push_back(Datum::of(value));
    arguments.append(workgroupBuffers);
    arguments.append(allocateAttributions(
        step.as<gpu::LaunchOp>().getPrivateAttributions()));
    return arguments;
  }

  void forEachThread(function_ref<void(int64_t threadIndex)> visit) {
    const Dims &size = thread.blockSize;
    for (int64_t i = 0; i < threadCount && machine.countIteration(); ++i) {
      // A thread does not use the stack of the host.
      llvm::SaveAndRestore stackBytesGuard(memory.stackBytes);
      thread.threadId = {i % size[0], i / size[0] % size[1],
                         i / size[0] / size[1]};
      memory.setIteration(i);
      visit(i);
    }
  }

  void runWithBarriers() {
    if (threadCount > kMaxSynchronizedThreads)
      return step.fail(Fault::Limit,
                       "a block with a barrier passes the limit of " +
                           Twine(kMaxSynchronizedThreads) + " threads");
    const DecodedBlock &body = step.instruction.regions[0].front();
    frames = std::vector<Frame>(threadCount, step.frame);
    forEachThread([&](int64_t i) {
      Datums arguments = makeArguments();
      machine.setArguments(frames[i], body, arguments);
    });
    runBlock(body);
  }

  void runBlock(const DecodedBlock &block) {
    MutableArrayRef<Instruction> remaining = block.instructions;
    while (!remaining.empty() && !memory.failed()) {
      MutableArrayRef<Instruction> segment =
          remaining.take_until([&](const Instruction &instruction) {
            return synchronizingOps.contains(instruction.op);
          });
      forEachThread([&](int64_t i) {
        for (Instruction &instruction : segment)
          if (memory.spend(1))
            machine.run(frames[i], instruction);
      });
      remaining = remaining.drop_front(segment.size());
      if (!remaining.empty() && !memory.failed())
        runTogether(remaining.consume_front());
    }
  }

  /// Returns the values of `operands`, on which all threads must agree.
  Dims getUniformIntegers(Instruction &instruction, ValueRange operands) {
    Dims values = Step(machine, frames.front(), instruction).integers(operands);
    for (Frame &frame : frames)
      if (Step(machine, frame, instruction).integers(operands) != values)
        step.fail(Fault::Unsupported,
                  "a barrier under control flow that differs between threads "
                  "is not modelled");
    return values;
  }

  /// Runs `region` on each thread's entry of `values`, and replaces the entry
  /// by the values that the thread yields.
  void runRegionTogether(DecodedRegion region, std::vector<Datums> &values) {
    if (region.empty() || memory.failed())
      return;
    for (auto [frame, arguments] : llvm::zip(frames, values))
      machine.setArguments(frame, region.front(), arguments);
    runBlock(region.front());
    for (auto [frame, yielded] : llvm::zip(frames, values))
      yielded =
          Step(machine, frame, region.front().instructions.back()).takeAll();
  }

  void runLoopTogether(Instruction &loop, std::vector<Datums> &iterArgs) {
    Dims bounds =
        getUniformIntegers(loop, loop.op->getOperands().take_front(3));
    int64_t tripCount = getTripCount(step, bounds[0], bounds[1], bounds[2]);
    const ScalarFormat &format =
        Step(machine, frames.front(), loop).operandType(0).format;
    for (auto [frame, values] : llvm::zip(frames, iterArgs))
      values = Step(machine, frame, loop).takeAll(3);
    for (int64_t trip = 0; trip < tripCount && !memory.failed(); ++trip) {
      for (Datums &values : iterArgs)
        values.insert(values.begin(), Cell::of(format.truncate(
                                          bounds[0] + (trip * bounds[2]))));
      runRegionTogether(loop.regions[0], iterArgs);
    }
  }

  void runTogether(Instruction &instruction) {
    Step(machine, frames.front(), instruction).resume();
    instruction.executed = true;
    std::vector<Datums> results(frames.size());
    if (isa<gpu::BarrierOp>(instruction.op)) {
      memory.leaveParallel();
      memory.enterParallel();
    } else if (auto branch = dyn_cast<scf::IfOp>(instruction.op)) {
      bool isTaken = getUniformIntegers(instruction, branch->getOperands())[0];
      runRegionTogether(instruction.regions[isTaken ? 0 : 1], results);
    } else if (isa<scf::ForOp>(instruction.op)) {
      runLoopTogether(instruction, results);
    } else {
      step.fail(Fault::Unsupported, "a barrier inside this op is not modelled");
    }
    for (auto [frame, values] : llvm::zip(frames, results))
      Step(machine, frame, instruction).setAll(std::move(values));
  }

  /// The largest block of current GPUs.
  static constexpr int64_t kMaxSynchronizedThreads = 1024;

  Step &step;
  Machine &machine;
  Memory &memory;
  const OpSet &synchronizingOps;
  GPUThread thread;
  const int64_t threadCount;
  Datums workgroupBuffers;
  /// The values of each thread, if the block has a barrier.
  std::vector<Frame> frames;
};

/// Sets the op's token, if it has one. Asynchronous ops complete immediately.
void setAsyncToken(Step &step) {
  for (OpResult result : step.op()->getResults())
    if (isa<gpu::AsyncTokenType>(result.getType()))
      step.set(Cell::of(0), result.getResultNumber());
}

void runLaunch(Step &step) {
  auto op = step.as<gpu::LaunchOp>();
  if (op.hasClusterSize())
    return step.fail(Fault::Unsupported, "clusters are not modelled");
  Dims gridSize =
      step.integers({op.getGridSizeX(), op.getGridSizeY(), op.getGridSizeZ()});
  Dims blockSize = step.integers(
      {op.getBlockSizeX(), op.getBlockSizeY(), op.getBlockSizeZ()});
  if (*llvm::min_element(blockSize) <= 0)
    return step.fail(Fault::Undefined, "a block size is not positive");
  const OpSet &synchronizingOps =
      step.cached([&] { return findSynchronizingOps(op); });
  forEachParallel(
      step, {0, 0, 0}, gridSize, {1, 1, 1}, [&](const Datums &blockId) {
        llvm::SaveAndRestore stackBytesGuard(step.memory.stackBytes);
        GPUThread thread{.gridSize = gridSize, .blockSize = blockSize};
        for (const Datum &coordinate : blockId)
          thread.blockId.push_back(static_cast<int64_t>(coordinate.cell.bits));
        GPUBlockExecutor(step, synchronizingOps, std::move(thread)).run();
      });
  setAsyncToken(step);
}

/// `GPUBlockExecutor` handles the barriers in the body of a launch.
void runOtherBarrier(Step &step) {
  if (step.memory.nextParallelLoop() > 0)
    step.fail(Fault::Unsupported,
              "a barrier in a parallel loop is modelled only in the single "
              "block of a gpu.launch");
}

template <typename Op>
void runThreadQuery(Step &step) {
  const GPUThread *thread = step.machine.gpuThread;
  if (!thread)
    return step.fail(Fault::Unsupported,
                     "the op is modelled only inside a gpu.launch");
  auto dim = static_cast<size_t>(step.as<Op>().getDimension());
  int64_t value =
      (thread->blockId[dim] * thread->blockSize[dim]) + thread->threadId[dim];
  if constexpr (std::is_same_v<Op, gpu::ThreadIdOp>)
    value = thread->threadId[dim];
  else if constexpr (std::is_same_v<Op, gpu::BlockIdOp>)
    value = thread->blockId[dim];
  else if constexpr (std::is_same_v<Op, gpu::BlockDimOp>)
    value = thread->blockSize[dim];
  else if constexpr (std::is_same_v<Op, gpu::GridDimOp>)
    value = thread->gridSize[dim];
  step.set(Datum::of(value));
}

void runGPUAlloc(Step &step) {
  auto op = step.as<gpu::AllocOp>();
  if (!op.getSymbolOperands().empty())
    return step.fail(Fault::Unsupported, "layout symbols are not modelled");
  const TypeInfo &type = step.resultType();
  step.set(step.memory.allocate(
      type, step.mixed(type.shape, op.getDynamicSizes()), Storage::Heap));
  setAsyncToken(step);
}

void runMemset(Step &step) {
  auto op = step.as<gpu::MemsetOp>();
  const View &buffer = step.view(op.getDst());
  if (step.memory.spend(buffer.count()))
    forEachIndex(buffer.sizes, [&](const Dims &index) {
      step.memory.store(buffer, index, step[op.getValue()]);
    });
  setAsyncToken(step);
}

} // namespace

void defineGPU(Semantics &semantics) {
  semantics.define("gpu.launch", runLaunch);
  semantics.define("gpu.terminator", leaveRegion);
  semantics.define("gpu.barrier", runOtherBarrier);
  semantics.define("gpu.thread_id", runThreadQuery<gpu::ThreadIdOp>);
  semantics.define("gpu.block_id", runThreadQuery<gpu::BlockIdOp>);
  semantics.define("gpu.block_dim", runThreadQuery<gpu::BlockDimOp>);
  semantics.define("gpu.grid_dim", runThreadQuery<gpu::GridDimOp>);
  semantics.define("gpu.global_id", runThreadQuery<gpu::GlobalIdOp>);
  semantics.define("gpu.alloc", runGPUAlloc);
  semantics.define("gpu.dealloc", [](Step &step) {
    step.memory.free(step.view(step.as<gpu::DeallocOp>().getMemref()));
    setAsyncToken(step);
  });
  semantics.define("gpu.memcpy", [](Step &step) {
    auto op = step.as<gpu::MemcpyOp>();
    step.memory.copy(step.view(op.getSrc()), step.view(op.getDst()));
    setAsyncToken(step);
  });
  semantics.define("gpu.memset", runMemset);
  semantics.define("gpu.wait", setAsyncToken);
  semantics.define("gpu.host_register", ignoreOp);
  semantics.define("gpu.host_unregister", ignoreOp);
}

} // namespace bufsmith
