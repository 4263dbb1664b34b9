#include "interpreter/Interpreter.h"

#include "interpreter/Bufferized.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace bufsmith {

std::string Observation::describe() const {
  static constexpr std::array kPrefixes{"result #", "argument #", "global @",
                                        ""};
  return kPrefixes[kind] + name;
}

ArrayRef<Observation> RunResult::getTracedValues() const {
  return ArrayRef(observations).drop_until([](const Observation &observation) {
    return observation.kind == Observation::Traced;
  });
}

const Observation *RunResult::findObservation(const Observation &other) const {
  ArrayRef<Observation> traced = getTracedValues();
  if (other.kind == Observation::Traced)
    return other.traceIndex < traced.size() ? &traced[other.traceIndex]
                                            : nullptr;
  for (const Observation &observation :
       ArrayRef(observations).drop_back(traced.size()))
    if (observation.kind == other.kind && observation.name == other.name)
      return &observation;
  return nullptr;
}

static bool isSupportedBoundaryType(const TypeInfo &type) {
  return type.kind != TypeInfo::Unsupported &&
         !(type.element && type.element->kind == TypeInfo::Buffer);
}

static Datum passArgument(Memory &memory, const Data &data,
                          const TypeInfo &type, int64_t layoutGap) {
  if (type.kind == TypeInfo::Scalar)
    return data.cells.front();
  ArrayRef<int64_t> sizes = type.isShaped() ? getSizes(data, type) : type.shape;
  ViewRef value = memory.makeValue(*type.element, sizes);
  if (memory.failed())
    return value;
  value->storage->cells = data.cells;
  if (type.kind != TypeInfo::Buffer)
    return value;
  ViewRef buffer = memory.allocate(type, sizes, Storage::Argument, layoutGap);
  memory.copy(*value, *buffer);
  return buffer;
}

/// Returns the arguments of `invocation` as run-time values for `function`.
/// `sourceFunction` is the same entry point in the source program.
static Datums passArguments(Machine &machine, func::FuncOp function,
                            func::FuncOp sourceFunction,
                            const Invocation &invocation,
                            const RunOptions &options) {
  Memory &memory = machine.memory;
  TypeCache &types = machine.program.semantics.types;
  if (function.getNumArguments() != invocation.arguments.size())
    memory.fail(Fault::Unsupported, "the entry point's signature has changed");
  // Normalizing a layout map changes the shape.
  for (auto [sourceType, type] :
       llvm::zip(sourceFunction.getResultTypes(), function.getResultTypes()))
    if (auto buffer = dyn_cast<MemRefType>(sourceType);
        buffer && !buffer.getLayout().isIdentity() &&
        failed(verifyCompatibleShape(sourceType, type)))
      memory.fail(Fault::Unsupported,
                  "the entry point's signature has changed");
  for (Type type : llvm::concat<const Type>(function.getArgumentTypes(),
                                            function.getResultTypes()))
    if (!isSupportedBoundaryType(types.get(type)))
      memory.fail(Fault::Unsupported,
                  "the entry point has a type that is not modelled");

  Datums arguments;
  for (auto [index, data] : llvm::enumerate(invocation.arguments)) {
    if (memory.failed())
      break;
    const TypeInfo &type = types.get(function.getArgumentTypes()[index]);
    if (!data.format.type) {
      memory.fail(Fault::Limit, "argument #" + Twine(index) +
                                    " passes the limits on elements");
      break;
    }
    if (!matchesType(data, type)) {
      memory.fail(Fault::Unsupported, "argument #" + Twine(index) +
                                          " does not take the given input");
      break;
    }
    arguments.push_back(passArgument(memory, data, type, options.layoutGap));
    auto writable = sourceFunction.getArgAttrOfType<BoolAttr>(
        index, "bufferization.writable");
    if (type.kind == TypeInfo::Buffer && writable && !writable.getValue())
      arguments.back().view->storage->readOnly = true;
  }
  return arguments;
}

Data observeValue(Memory &memory, const Datum &value, const TypeInfo &type,
                  StringRef verb) {
  Data data{type.format};
  if (value.view) {
    const View &view = *value.view;
    std::optional<int64_t> count = memory.countCells(*view.element, view.sizes);
    if (!count || !memory.hold(*count) || !memory.canRead(view))
      return data;
    data.cells = reserveCells(*count);
    forEachPosition(view, [&](int64_t position) {
      // `loadAt` detects the use of a stale tensor.
      Datum element = memory.loadAt(view, position);
      if (element.view)
        llvm::append_range(data.cells, element.view->storage->cells);
      else
        data.cells.push_back(element.cell);
    });
    data.shape = view.sizes;
    llvm::append_range(data.shape, view.element->shape);
  } else {
    data.cells = {value.cell};
  }
  for (const Cell &cell : data.cells) {
    if (cell.state == State::Poison)
      memory.fail(Fault::Undefined, verb + " a value that was read out of "
                                           "bounds, overflowed or is poison");
    if (cell.state == State::Raced)
      memory.fail(Fault::Race,
                  verb + " a value that depends on the order of parallel "
                         "iterations");
  }
  return data;
}

/// Returns the contents of `value` without recording a memory access.
static Data peekValue(const Datum &value, const TypeInfo &type) {
  if (!value.view)
    return {type.format, {}, {value.cell}};
  const View &view = *value.view;
  int64_t lanes = view.element->lanes;
  Data data{type.format, view.sizes};
  if (view.defect != Defect::None || view.storage->freed)
    return {};
  forEachIndex(view.sizes, [&](const Dims &index) {
    for (const Cell &cell : ArrayRef(view.storage->cells)
                                .slice(view.position(index) * lanes, lanes))
      data.cells.push_back({.bits = cell.bits, .state = cell.state});
  });
  llvm::append_range(data.shape, view.element->shape);
  return data;
}

static void checkOwnership(Memory &memory, func::FuncOp function,
                           ArrayRef<Datum> results, Operation *source) {
  SmallPtrSet<Storage *, 4> returnedBuffers;
  for (auto [type, result] : llvm::zip(function.getResultTypes(), results)) {
    if (!result.view || !result.view->isMemory())
      continue;
    Storage &buffer = result.view->getAllocation();
    returnedBuffers.insert(&buffer);
    if (isa<BaseMemRefType>(type) && buffer.origin != Storage::Heap)
      memory.fail(Fault::ReturnedUnowned,
                  buffer.origin == Storage::Argument
                      ? "returns an alias of an argument for the caller to free"
                      : "returns a buffer that the caller cannot free",
                  &buffer);
  }
  for (const auto &buffer : memory.allBuffers()) {
    if (isFreedByCompiler(*buffer, source))
      memory
          .fail(Fault::BadFree,
                "frees a buffer that is under manual deallocation",
                buffer.get())
          .op = buffer->freedBy;
    if (buffer->origin == Storage::Heap && !buffer->freed &&
        !returnedBuffers.contains(buffer.get()) &&
        !isManuallyDeallocated(*buffer, source))
      memory.fail(Fault::Leak, "leaks a buffer", buffer.get());
  }
}

bool isMutableGlobal(Operation &op) {
  if (auto buffer = dyn_cast<memref::GlobalOp>(op))
    return !buffer.getConstant();
  auto tensor = dyn_cast<ml_program::GlobalOp>(op);
  return tensor && tensor.getIsMutable();
}

static ArrayRef<Operation *> getMutableGlobals(Program &program) {
  if (!program.mutableGlobals) {
    program.mutableGlobals.emplace();
    for (Operation &op : program.module->getRegion(0).front())
      if (isMutableGlobal(op))
        program.mutableGlobals->push_back(&op);
  }
  return *program.mutableGlobals;
}

static std::vector<Observation> collectObservations(Machine &machine,
                                                    func::FuncOp function,
                                                    func::FuncOp sourceFunction,
                                                    ArrayRef<Datum> arguments,
                                                    ArrayRef<Datum> results) {
  Memory &memory = machine.memory;
  TypeCache &types = machine.program.semantics.types;
  std::vector<Observation> observations;
  for (auto [index, type] : llvm::enumerate(function.getResultTypes()))
    observations.push_back(
        {Observation::Result, std::to_string(index),
         observeValue(memory, results[index], types.get(type))});
  // The final contents of a tensor argument's buffer are not observable.
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes()))
    if (isa<BaseMemRefType>(sourceFunction.getArgumentTypes()[index]))
      observations.push_back(
          {Observation::Argument, std::to_string(index),
           observeValue(memory, arguments[index], types.get(type))});
  for (Operation *op : getMutableGlobals(machine.program)) {
    ViewRef value = machine.getGlobal(op);
    observations.push_back({Observation::Global,
                            SymbolTable::getSymbolName(op).str(),
                            observeValue(memory, value, *value->element)});
  }
  for (auto [index, value] : llvm::enumerate(machine.tracedValues))
    observations.push_back({Observation::Traced, std::move(value.description),
                            std::move(value.data), index, value.op});
  return observations;
}

static RunResult runWithRacingReaders(Program &program,
                                      const Invocation &invocation,
                                      const RunOptions &options,
                                      ArrayRef<Operation *> racingReaders) {
  Machine machine(program, options.level, options.limits);
  Memory &memory = machine.memory;
  memory.racingReaders.insert_range(racingReaders);
  memory.unspecifiedCopies = options.unspecifiedCopies;
  RunResult runResult;
  auto name =
      StringAttr::get(program.module->getContext(), invocation.function);
  auto function =
      program.symbolTables.lookupSymbolIn<func::FuncOp>(program.module, name);
  memory.op = function ? function : program.module;
  if (!function) {
    runResult.fault = memory.fail(
        Fault::Unsupported, "there is no func.func @" + invocation.function);
    return runResult;
  }

  auto sourceFunction = options.source
                            ? program.symbolTables.lookupSymbolIn<func::FuncOp>(
                                  options.source, name)
                            : function;
  Datums arguments =
      passArguments(machine, function, sourceFunction, invocation, options);
  machine.executesBufferCasts = options.executesBufferCasts;
  machine.copiesCallResults = options.copiesCallResults;
  machine.source = options.source;
  if (options.keepsPrintedText)
    machine.trace.printedText.emplace();
  machine.hashLog = options.hashLog;
  memory.observer = options.observer;
  if (options.onValue)
    machine.onValue = [&](Value value, const Datum &datum) {
      options.onValue(value, [&] {
        return peekValue(datum, program.semantics.types.get(value.getType()));
      });
    };
  Datums results = machine.call(function, arguments);
  memory.observer = nullptr;
  if (!memory.failed()) {
    runResult.returnOp = memory.op;
    runResult.observations = collectObservations(
        machine, function, sourceFunction, arguments, results);
    if (options.checkOwnership)
      checkOwnership(memory, function, results, options.source);
  }
  runResult.fault = std::move(memory.fault);
  if (runResult.fault)
    runResult.fault->unknownCall = machine.trace.unknownCall;
  runResult.trace = std::move(machine.trace);
  runResult.peakStackBytes = memory.peakStackBytes;
  runResult.allocations = memory.allocations;
  runResult.work = memory.work;
  runResult.progress = machine.progress;
  runResult.wentOutOfBounds = memory.wentOutOfBounds;
  runResult.unspecifiedCopies = std::move(memory.unspecifiedCopies);
  return runResult;
}

RunResult runProgram(Program &program, const Invocation &invocation,
                     const RunOptions &options) {
  // A racing read invalidates only the value that it reads, which may have
  // propagated before the conflicting write runs. The run is therefore repeated
  // with that read marked, to find out whether the value is observed.
  SmallVector<Operation *> racingReaders;
  std::optional<Fault> firstRace;
  while (true) {
    RunResult runResult =
        runWithRacingReaders(program, invocation, options, racingReaders);
    if (!runResult.fault || runResult.fault->kind != Fault::Race)
      return runResult;
    if (!firstRace)
      firstRace = runResult.fault;
    if (!runResult.fault->racingReader) {
      runResult.fault = firstRace;
      return runResult;
    }
    racingReaders.push_back(runResult.fault->racingReader);
  }
}

} // namespace bufsmith
