#include "reports/MinimalDriver.h"

#include "oracles/native/Driver.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InterleavedRange.h"

#include <format>
#include <map>

using namespace mlir;

namespace bufsmith {
namespace {

/// The limit on the printed elements of one observation, if the finding names
/// no element.
constexpr size_t kMaxPrintedElements = 8;

/// Returns the call of the entry point in the driver function of `module`.
func::CallOp getEntryPointCall(ModuleOp module) {
  return *module.lookupSymbol<func::FuncOp>(kDriverFunction)
              .getOps<func::CallOp>()
              .begin();
}

const Cell &getCell(const Data &data, ArrayRef<int64_t> index) {
  int64_t offset = 0;
  for (auto [size, coordinate] : llvm::zip_equal(data.shape, index))
    offset = offset * size + coordinate;
  return data.cells[offset];
}

/// Appends ops that print scalars to the driver function of a module.
class ScalarPrinter {
public:
  explicit ScalarPrinter(ModuleOp module)
      : module(module), call(getEntryPointCall(module)),
        builder(call.getLoc(), call->getBlock()->getTerminator()) {}

  Value getObservedValue(const Observation &observation) {
    if (observation.kind != Observation::Global) {
      unsigned index = 0;
      llvm::to_integer(observation.name, index);
      return observation.kind == Observation::Result ? call.getResult(index)
                                                     : call.getOperand(index);
    }
    Operation *global = module.lookupSymbol(observation.name);
    if (auto buffer = dyn_cast<memref::GlobalOp>(global))
      return memref::GetGlobalOp::create(builder, buffer.getType(),
                                         observation.name);
    return ml_program::GlobalLoadOp::create(
        builder, cast<ml_program::GlobalOp>(global).getType(),
        SymbolRefAttr::get(global));
  }

  void emitPrint(const PrintedScalar &scalar) {
    vector::PrintOp::create(builder, extractScalar(scalar));
  }

private:
  Value getIndexConstant(int64_t number) {
    Value &constant = indexConstants[number];
    if (!constant)
      constant = arith::ConstantIndexOp::create(builder, number);
    return constant;
  }

  Value extractScalar(const PrintedScalar &scalar) {
    Value value = getObservedValue(*scalar.observation);
    bool isTensor = isa<TensorType>(value.getType());
    if (scalar.kind == PrintedScalar::Rank)
      return isTensor ? Value(tensor::RankOp::create(builder, value))
                      : Value(memref::RankOp::create(builder, value));
    if (scalar.kind == PrintedScalar::Size) {
      Value dimension = getIndexConstant(scalar.index.front());
      return isTensor ? Value(tensor::DimOp::create(builder, value, dimension))
                      : Value(memref::DimOp::create(builder, value, dimension));
    }
    ArrayRef<int64_t> index = scalar.index;
    if (const TypeInfo &type = types.get(value.getType()); type.isShaped()) {
      size_t rank = getSizes(scalar.observation->data, type).size();
      value = extractElement(type.ranked ? value : castToRank(value, rank),
                             index.take_front(rank));
      index = index.drop_front(rank);
    }
    if (isa<VectorType>(value.getType()))
      return vector::ExtractOp::create(builder, value, index);
    if (isa<ComplexType>(value.getType()))
      return index.front() == 0 ? Value(complex::ReOp::create(builder, value))
                                : Value(complex::ImOp::create(builder, value));
    return value;
  }

  Value castToRank(Value unranked, size_t rank) {
    Dims dynamicDims(rank, ShapedType::kDynamic);
    if (auto tensor = dyn_cast<TensorType>(unranked.getType()))
      return tensor::CastOp::create(builder, tensor.clone(dynamicDims),
                                    unranked);
    auto buffer = cast<BaseMemRefType>(unranked.getType());
    auto layout = StridedLayoutAttr::get(module.getContext(),
                                         ShapedType::kDynamic, dynamicDims);
    return memref::CastOp::create(
        builder,
        MemRefType::get(dynamicDims, buffer.getElementType(), layout,
                        buffer.getMemorySpace()),
        unranked);
  }

  Value extractElement(Value shaped, ArrayRef<int64_t> index) {
    SmallVector<Value> indices;
    for (int64_t coordinate : index)
      indices.push_back(getIndexConstant(coordinate));
    if (isa<TensorType>(shaped.getType()))
      return tensor::ExtractOp::create(builder, shaped, indices);
    return memref::LoadOp::create(builder, shaped, indices);
  }

  ModuleOp module;
  func::CallOp call;
  ImplicitLocOpBuilder builder;
  TypeCache types;
  std::map<int64_t, Value> indexConstants;
};

/// Returns the scalars that make up the shape of `observation`, a value of
/// `type`.
std::vector<PrintedScalar> listShapeScalars(const Observation &observation,
                                            const TypeInfo &type) {
  std::vector<PrintedScalar> scalars;
  if (!type.isShaped())
    return scalars;
  int64_t rank = std::ssize(getSizes(observation.data, type));
  if (!type.ranked)
    scalars.push_back({PrintedScalar::Rank, &observation, {rank}});
  for (int64_t dimension = 0; dimension < rank; ++dimension)
    scalars.push_back({PrintedScalar::Size, &observation, {dimension}});
  return scalars;
}

} // namespace

std::string PrintedScalar::describe() const {
  std::string name = observation->describe();
  if (kind == Rank)
    return "the rank of " + name;
  if (kind == Size)
    return llvm::formatv("dimension {0} of {1}", index.front(), name);
  return index.empty() ? name
                       : name + " at " + llvm::interleaved_array(index).str();
}

std::string PrintedScalar::formatExpectedLine() const {
  const Data &data = observation->data;
  if (kind != Element)
    return std::to_string(kind == Rank ? index.front()
                                       : data.shape[index.front()]);
  uint64_t bits = getCell(data, index).bits;
  if (data.format.floating)
    return std::format("{:g}", data.format.toDouble(bits));
  if (data.format.width == 1 || data.format.type.isIndex())
    return std::to_string(bits);
  return std::to_string(data.format.toSigned(bits));
}

llvm::Expected<MinimalDriver> MinimalDriver::create(const TestCase &testCase,
                                                    size_t invocationIndex,
                                                    Semantics &semantics) {
  Program program(semantics, *testCase.module);
  RunResult reference =
      runProgram(program, testCase.invocations[invocationIndex],
                 {.layoutGap = getLayoutGap(invocationIndex)});
  if (reference.fault)
    return llvm::createStringError("the uncompiled program gives no results");
  MinimalDriver driver;
  driver.observations = std::move(reference.observations);
  if (llvm::Error error =
          buildDriver(testCase, invocationIndex).moveInto(driver.module))
    return error;
  // Keep the arguments and the call, and erase the code that prints.
  Operation *call = getEntryPointCall(*driver.module);
  Operation *terminator = call->getBlock()->getTerminator();
  while (terminator->getPrevNode() != call)
    terminator->getPrevNode()->erase();
  return driver;
}

std::vector<PrintedScalar>
MinimalDriver::selectScalars(StringRef message) const {
  std::vector<PrintedScalar> firstElements;
  for (const Observation &observation : observations) {
    if (message.starts_with("the shape of " + observation.describe() +
                            " is ")) {
      OwningOpRef<ModuleOp> copy = module.get().clone();
      TypeCache types;
      return listShapeScalars(
          observation,
          types.get(
              ScalarPrinter(*copy).getObservedValue(observation).getType()));
    }
    std::vector<PrintedScalar> elements;
    forEachIndex(observation.data.shape, [&](const Dims &index) {
      if (getCell(observation.data, index).isSpecified())
        elements.push_back({PrintedScalar::Element, &observation, index});
    });
    for (const PrintedScalar &element : elements)
      if (message.starts_with(element.describe() + " is "))
        return {element};
    // The sign of a NaN is printed, but is not specified.
    llvm::erase_if(elements, [](const PrintedScalar &element) {
      return element.formatExpectedLine().ends_with("nan");
    });
    llvm::append_range(firstElements,
                       ArrayRef(elements).take_front(kMaxPrintedElements));
  }
  return firstElements;
}

OwningOpRef<ModuleOp>
MinimalDriver::buildModule(ArrayRef<PrintedScalar> scalars) const {
  OwningOpRef<ModuleOp> copy = module.get().clone();
  ScalarPrinter printer(*copy);
  for (const PrintedScalar &scalar : scalars)
    printer.emitPrint(scalar);
  return copy;
}

} // namespace bufsmith
