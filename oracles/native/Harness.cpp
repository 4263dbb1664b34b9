#include "oracles/native/Harness.h"

#include "interpreter/dialects/ExternalCalls.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using vector::PrintPunctuation;

namespace bufsmith {

constexpr int64_t kArgumentAlignment = 64;

Harness::Harness(ModuleOp module, bool sharesPrinting)
    : module(module), sharesPrinting(sharesPrinting), symbols(module),
      builder(UnknownLoc::get(module.getContext()), module.getContext()) {
  module.getContext()
      ->loadDialect<arith::ArithDialect, bufferization::BufferizationDialect,
                    complex::ComplexDialect, memref::MemRefDialect,
                    scf::SCFDialect, tensor::TensorDialect,
                    vector::VectorDialect>();
  for (Operation &op : module.getOps())
    if (isMutableGlobal(op))
      globals.push_back(&op);
}

//===----------------------------------------------------------------------===//
// Arguments
//===----------------------------------------------------------------------===//

static DenseElementsAttr makeDenseAttr(ShapedType type,
                                       const ScalarFormat &format,
                                       ArrayRef<Cell> cells) {
  auto bits = llvm::map_to_vector(
      cells, [&](const Cell &cell) { return APInt(format.width, cell.bits); });
  if (!format.floating)
    return DenseElementsAttr::get(type, bits);
  auto numbers = llvm::map_to_vector(bits, [&](const APInt &elementBits) {
    return APFloat(*format.floating, elementBits);
  });
  if (!isa<ComplexType>(type.getElementType()))
    return DenseElementsAttr::get(type, numbers);
  std::vector<std::complex<APFloat>> pairs;
  for (size_t i = 0; i < numbers.size(); i += 2)
    pairs.emplace_back(numbers[i], numbers[i + 1]);
  return DenseElementsAttr::get(type, ArrayRef(pairs));
}

Value Harness::makeElement(Type type, const ScalarFormat &format,
                           ArrayRef<Cell> cells) {
  if (auto vector = dyn_cast<VectorType>(type))
    return arith::ConstantOp::create(builder,
                                     makeDenseAttr(vector, format, cells));
  auto getScalarAttr = [&](size_t lane) {
    return cast<TypedAttr>(toAttribute({format, {}, {cells[lane]}}));
  };
  if (isa<ComplexType>(type))
    return complex::ConstantOp::create(
        builder, type,
        builder.getArrayAttr({getScalarAttr(0), getScalarAttr(1)}));
  return arith::ConstantOp::create(builder, getScalarAttr(0));
}

Value Harness::makeTensor(const Data &data, const TypeInfo &type,
                          bool writable) {
  const TypeInfo &element = *type.element;
  auto ranked = dyn_cast<RankedTensorType>(type.type);
  auto staticType =
      RankedTensorType::get(getSizes(data, type), element.type,
                            ranked ? ranked.getEncoding() : nullptr);
  if (data.cells.empty())
    return bufferization::AllocTensorOp::create(builder, staticType,
                                                ValueRange());
  // A dense attribute cannot hold vectors.
  if (isa<VectorType>(element.type)) {
    SmallVector<Value> elements;
    for (size_t cellIndex = 0; cellIndex < data.cells.size();
         cellIndex += element.lanes)
      elements.push_back(
          makeElement(element.type, type.format,
                      ArrayRef(data.cells).slice(cellIndex, element.lanes)));
    return tensor::FromElementsOp::create(builder, staticType, elements);
  }
  Value constant = arith::ConstantOp::create(
      builder, makeDenseAttr(staticType, type.format, data.cells));
  if (!writable)
    return constant;
  // Copy explicitly, so that whether the constant is copied does not depend on
  // the analysis under test.
  return bufferization::AllocTensorOp::create(builder, staticType, ValueRange(),
                                              constant);
}

Value Harness::makeBuffer(const Data &data, const TypeInfo &type, bool writable,
                          int64_t layoutGap) {
  const TypeInfo &element = *type.element;
  Memory memory({});
  ViewRef view =
      memory.allocate(type, getSizes(data, type), Storage::Argument, layoutGap);
  std::vector<Cell> &cells = view->storage->cells;
  const Cell *nextCell = data.cells.data();
  forEachIndex(view->sizes, [&](const Dims &index) {
    std::copy_n(nextCell, element.lanes,
                &cells[view->position(index) * element.lanes]);
    nextCell += element.lanes;
  });

  // The buffer is a global, which no pass may free or move.
  bool isStrided = !type.strides.empty() || type.offset != 0;
  bool holdsVectors = isa<VectorType>(element.type);
  Dims shape = view->sizes;
  if (isStrided)
    shape = {static_cast<int64_t>(cells.size()) / element.lanes};
  auto globalType =
      MemRefType::get(shape, element.type, AffineMap(), type.space);
  Attribute contents = builder.getUnitAttr();
  if (!holdsVectors && !cells.empty())
    contents = makeDenseAttr(RankedTensorType::get(shape, element.type),
                             type.format, cells);
  OpBuilder detachedBuilder(module.getContext());
  StringAttr name = symbols.insert(
      memref::GlobalOp::create(detachedBuilder, builder.getLoc(), "input",
                               builder.getStringAttr("private"), globalType,
                               contents, !writable && !holdsVectors,
                               builder.getI64IntegerAttr(kArgumentAlignment)),
      builder.getBlock()->getParentOp()->getIterator());
  Value buffer = memref::GetGlobalOp::create(builder, globalType, name);

  nextCell = cells.data();
  if (holdsVectors)
    forEachIndex(shape, [&](const Dims &index) {
      Value value = makeElement(element.type, type.format,
                                ArrayRef(nextCell, element.lanes));
      nextCell += element.lanes;
      auto indices =
          llvm::map_to_vector(index, [&](int64_t coordinate) -> Value {
            return arith::ConstantIndexOp::create(builder, coordinate);
          });
      memref::StoreOp::create(builder, value, buffer, indices);
    });
  if (!isStrided)
    return buffer;
  auto layout =
      StridedLayoutAttr::get(module.getContext(), view->offset, view->strides);
  return memref::ReinterpretCastOp::create(
      builder, MemRefType::get(view->sizes, element.type, layout, type.space),
      buffer, view->offset, view->sizes, view->strides);
}

Value Harness::makeArgument(const Data &data, Type type, bool writable,
                            int64_t layoutGap) {
  const TypeInfo &info = types.get(type);
  if (info.kind == TypeInfo::Tensor)
    return builder.createOrFold<tensor::CastOp>(
        type, makeTensor(data, info, writable));
  if (info.kind != TypeInfo::Buffer)
    return makeElement(type, info.format, data.cells);
  Value buffer = makeBuffer(data, info, writable, layoutGap);
  if (buffer.getType() == type)
    return buffer;
  return memref::CastOp::create(builder, type, buffer);
}

//===----------------------------------------------------------------------===//
// Observations
//===----------------------------------------------------------------------===//

void Harness::printElements(Value value, ValueRange sizes,
                            SmallVector<Value> index) {
  if (sizes.empty() && isa<TensorType>(value.getType()))
    return emitPrint(tensor::ExtractOp::create(builder, value, index));
  if (sizes.empty())
    return emitPrint(memref::LoadOp::create(builder, value, index));
  Value zero = arith::ConstantIndexOp::create(builder, 0);
  Value one = arith::ConstantIndexOp::create(builder, 1);
  auto loop = scf::ForOp::create(builder, zero, sizes.front(), one);
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(loop.getBody());
  index.push_back(loop.getInductionVar());
  printElements(value, sizes.drop_front(), index);
}

void Harness::printUnranked(Value value) {
  auto type = cast<ShapedType>(value.getType());
  auto buffer = dyn_cast<BaseMemRefType>(type);
  Value rank = buffer ? memref::RankOp::create(builder, value).getResult()
                      : tensor::RankOp::create(builder, value).getResult();
  if (printsShapes)
    emitPrint(rank);
  for (int64_t candidateRank = 0; candidateRank <= kMaxRank; ++candidateRank) {
    Value matches = arith::CmpIOp::create(
        builder, arith::CmpIPredicate::eq, rank,
        arith::ConstantIndexOp::create(builder, candidateRank));
    auto branch = scf::IfOp::create(builder, matches, /*withElseRegion=*/false);
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(branch.thenBlock());
    Dims dynamicDims(candidateRank, ShapedType::kDynamic);
    auto layout = StridedLayoutAttr::get(module.getContext(),
                                         ShapedType::kDynamic, dynamicDims);
    if (buffer)
      emitPrint(memref::CastOp::create(
          builder,
          MemRefType::get(dynamicDims, type.getElementType(), layout,
                          buffer.getMemorySpace()),
          value));
    else
      emitPrint(
          tensor::CastOp::create(builder, type.clone(dynamicDims), value));
  }
}

void Harness::emitPrint(Value value) {
  const TypeInfo &type = types.get(value.getType());
  if (!type.ranked)
    return printUnranked(value);
  if (type.isShaped()) {
    SmallVector<Value> sizes;
    for (auto [dim, size] : llvm::enumerate(type.shape)) {
      sizes.push_back(linalg::createOrFoldDimOp(
          builder, builder.getLoc(), value, static_cast<int64_t>(dim)));
      if (printsShapes && ShapedType::isDynamic(size))
        emitPrint(sizes.back());
    }
    printElements(value, sizes);
  } else if (isa<ComplexType>(type.type)) {
    emitPrint(complex::ReOp::create(builder, value));
    emitPrint(complex::ImOp::create(builder, value));
  } else if (isa<VectorType>(type.type)) {
    forEachIndex(type.shape, [&](const Dims &index) {
      emitPrint(vector::ExtractOp::create(builder, value, index));
    });
  } else {
    vector::PrintOp::create(builder, value, PrintPunctuation::Comma);
  }
}

void Harness::defineRuntimeFunctions() {
  llvm::SaveAndRestore shapesGuard(printsShapes, false);
  for (auto function : module.getOps<func::FuncOp>()) {
    RuntimeFunction kind = function.isExternal() ? classifyDeclaration(function)
                                                 : RuntimeFunction::Unknown;
    if (!llvm::is_contained({RuntimeFunction::Clock,
                             RuntimeFunction::PrintMemref,
                             RuntimeFunction::PrintMemrefShape},
                            kind))
      continue;
    builder.setInsertionPointToStart(function.addEntryBlock());
    if (kind == RuntimeFunction::PrintMemref)
      emitPrint(function.getArgument(0));
    SmallVector<Value> zeros;
    for (Type type : function.getResultTypes())
      zeros.push_back(
          arith::ConstantOp::create(builder, builder.getZeroAttr(type)));
    func::ReturnOp::create(builder, zeros);
  }
}

void Harness::callAndPrint(StringRef function, ValueRange arguments) {
  std::vector<Printed> &printedValues = printed[function] = {};
  auto printObservation = [&](Observation::Kind kind, const Twine &name,
                              Value value) {
    printedValues.push_back({{kind, name.str()}, value.getType()});
    vector::PrintOp::create(builder,
                            printedValues.back().observation.describe() + ": ");
    emitPrint(value);
    // A `vector.print` of only punctuation does not round-trip through the
    // parser.
    vector::PrintOp::create(builder, StringRef("\n"));
  };
  auto call = func::CallOp::create(
      builder, symbols.lookup<func::FuncOp>(function), arguments);
  for (auto [index, result] : llvm::enumerate(call.getResults()))
    printObservation(Observation::Result, Twine(index), result);
  for (auto [index, argument] : llvm::enumerate(arguments))
    if (isa<BaseMemRefType>(argument.getType()))
      printObservation(Observation::Argument, Twine(index), argument);
  for (Operation *global : globals) {
    StringAttr name = SymbolTable::getSymbolName(global);
    Value value;
    if (auto buffer = dyn_cast<memref::GlobalOp>(global))
      value = memref::GetGlobalOp::create(builder, buffer.getType(), name);
    else
      value = ml_program::GlobalLoadOp::create(
          builder, cast<ml_program::GlobalOp>(global).getType(),
          SymbolRefAttr::get(name));
    printObservation(Observation::Global, name.strref(), value);
  }
}

std::optional<std::vector<Observation>>
Harness::decodeObservations(StringRef function, ArrayRef<uint64_t> bits) {
  auto consumeNumber = [&]() -> int64_t {
    return bits.empty() ? -1 : static_cast<int64_t>(bits.consume_front());
  };
  std::vector<Observation> observations;
  for (const Printed &printedValue : printed[function]) {
    const TypeInfo &type = types.get(printedValue.type);
    Data data{type.format, type.shape};
    if (!type.ranked) {
      int64_t rank = consumeNumber();
      if (rank < 0 || rank > kMaxRank)
        return std::nullopt;
      data.shape.assign(rank, ShapedType::kDynamic);
    }
    for (int64_t &size : data.shape)
      size = ShapedType::isDynamic(size) ? consumeNumber() : size;
    if (type.isShaped())
      llvm::append_range(data.shape, type.element->shape);
    std::optional<int64_t> count = getCheckedCount(data.shape);
    if (!count || std::cmp_greater(*count, bits.size()))
      return std::nullopt;
    for (int64_t i = 0; i < *count; ++i)
      data.cells.push_back(Cell::of(type.format.truncate(consumeNumber())));
    observations.emplace_back(printedValue.observation).data = std::move(data);
  }
  if (!bits.empty())
    return std::nullopt;
  return observations;
}

//===----------------------------------------------------------------------===//
// Callers
//===----------------------------------------------------------------------===//

/// Returns true if `arith` can create the scalars of `type` and `vector.print`
/// can print them.
static bool isPrintableType(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return !vector.isScalable() && isPrintableType(vector.getElementType());
  if (auto shaped = dyn_cast<ShapedType>(type))
    return !isa<BaseMemRefType>(shaped.getElementType()) &&
           isPrintableType(shaped.getElementType());
  if (auto pair = dyn_cast<ComplexType>(type))
    return isa<FloatType>(pair.getElementType());
  return type.isSignlessIntOrIndex() ||
         isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(type);
}

llvm::Error Harness::addCaller(StringRef name, ArrayRef<Invocation> invocations,
                               size_t invocationIndex) {
  const Invocation &invocation = invocations[invocationIndex];
  auto entry = symbols.lookup<func::FuncOp>(invocation.function);
  if (!entry || entry.getNumArguments() != invocation.arguments.size())
    return llvm::createStringError("the entry point's signature has changed");
  for (Type type : llvm::concat<const Type>(entry.getArgumentTypes(),
                                            entry.getResultTypes()))
    if (!isPrintableType(type) || types.get(type).kind == TypeInfo::Unsupported)
      return llvm::createStringError(
          llvm::formatv("cannot pass or print a value of type {0}", type));
  for (auto [data, type] :
       llvm::zip(invocation.arguments, entry.getArgumentTypes()))
    if (!matchesType(data, types.get(type)))
      return llvm::createStringError("an argument does not take its input");

  auto startFunction = [&](StringRef functionName, TypeRange parameters) {
    auto function =
        func::FuncOp::create(builder.getLoc(), functionName,
                             builder.getFunctionType(parameters, {}));
    symbols.insert(function);
    builder.setInsertionPointToStart(function.addEntryBlock());
    builder.setInsertionPoint(func::ReturnOp::create(builder));
    return function;
  };
  Operation *&printer = printers[invocation.function];
  if (sharesPrinting && !printer) {
    func::FuncOp sharedPrinter =
        startFunction("print", entry.getArgumentTypes());
    sharedPrinter.setPrivate();
    callAndPrint(invocation.function, sharedPrinter.getArguments());
    printer = sharedPrinter;
  }

  startFunction(name, {});
  SmallVector<Value> arguments;
  for (auto [argumentIndex, data] : llvm::enumerate(invocation.arguments)) {
    auto writable = entry.getArgAttrOfType<BoolAttr>(argumentIndex,
                                                     "bufferization.writable");
    arguments.push_back(makeArgument(
        data, entry.getArgumentTypes()[argumentIndex],
        !writable || writable.getValue(), getLayoutGap(invocationIndex)));
  }
  if (printer)
    func::CallOp::create(builder, cast<func::FuncOp>(printer), arguments);
  else
    callAndPrint(invocation.function, arguments);
  return llvm::Error::success();
}

} // namespace bufsmith
