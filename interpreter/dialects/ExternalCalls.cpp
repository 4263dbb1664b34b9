#include "interpreter/dialects/ExternalCalls.h"

#include "interpreter/dialects/Printing.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/ADT/StringSwitch.h"

#include <cmath>

using namespace mlir;

namespace bufsmith {
namespace {

/// The dynamic size of a result that has no argument of the same rank.
constexpr int64_t kDefaultResultSize = 4;

StringRef getRuntimeName(func::FuncOp declaration) {
  StringRef name = declaration.getName();
  name.consume_front("_mlir_ciface_");
  return name;
}

StringRef getPunctuation(StringRef functionName) {
  return llvm::StringSwitch<StringRef>(functionName)
      .Case("printOpen", "( ")
      .Case("printClose", " )")
      .Case("printComma", ", ")
      .Case("printNewline", "\n")
      .Default("");
}

/// Returns the number of elements that differ, with the tolerances of the
/// runner library, or -1 if the shapes differ.
Cell countMismatches(const Data &actual, const Data &expected,
                     const TypeInfo &element) {
  if (actual.shape != expected.shape)
    return Cell::of(-1);
  const ScalarFormat &format = actual.format;
  double tolerance = 0;
  if (element.type.isF32() || element.type.isF64())
    tolerance = format.width == 32 ? 1e-6 : 1e-12;
  int64_t mismatchCount = 0;
  int64_t lastMismatchIndex = -1;
  for (const auto &[cellIndex, lhs, rhs] :
       llvm::enumerate(actual.cells, expected.cells)) {
    if (!lhs.isSpecified() || !rhs.isSpecified())
      return {};
    bool matches = lhs.bits == rhs.bits;
    if (format.floating) {
      double reference = format.toDouble(rhs.bits);
      double error = std::fabs(format.toDouble(lhs.bits) - reference);
      matches = std::isfinite(error) ? error <= tolerance * std::fabs(reference)
                                     : matches && tolerance == 0;
    }
    auto index = static_cast<int64_t>(cellIndex) / element.lanes;
    mismatchCount +=
        !matches && std::exchange(lastMismatchIndex, index) != index;
  }
  return Cell::of(mismatchCount);
}

/// One call of a function whose behaviour is unknown. It traces the arguments
/// that the function may read, and derives from them what the function returns
/// and writes.
class UnknownCall {
public:
  /// `sourceDeclaration` is the callee before the pipeline. It shows which
  /// buffers were tensors.
  UnknownCall(Step &step, func::FuncOp sourceDeclaration)
      : step(step), memory(step.memory), sourceDeclaration(sourceDeclaration),
        hash(llvm::xxh3_64bits(sourceDeclaration.getName())) {}

  void run() {
    traceArguments();
    for (unsigned i = 0; i < step.numOperands() && !step.failed(); ++i) {
      if (step.operandType(i).kind != TypeInfo::Buffer)
        continue;
      step.machine.trace.unknownCall = step.op();
      if (isWritten(i))
        writeGeneratedElements(*step.operand(i).view, i);
    }
    for (unsigned i = 0; i < step.op()->getNumResults() && !step.failed();
         ++i) {
      step.machine.trace.unknownCall = step.op();
      step.set(generateResult(i), i);
    }
  }

private:
  StringRef getAccess(unsigned index) {
    auto access = sourceDeclaration.getArgAttrOfType<StringAttr>(
        index, "bufferization.access");
    if (access)
      return access.getValue();
    // One-Shot Bufferize assumes that a tensor is written. Nothing says so of a
    // buffer, which may be a constant.
    return isa<TensorType>(sourceDeclaration.getArgumentTypes()[index])
               ? "read-write"
               : "read";
  }

  bool isWritten(unsigned index) {
    auto writable = sourceDeclaration.getArgAttrOfType<BoolAttr>(
        index, "bufferization.writable");
    return getAccess(index).ends_with("write") &&
           (!writable || writable.getValue());
  }

  void addToHash(const Data &data) {
    for (int64_t size : data.shape)
      hash = llvm::stable_hash_combine(hash, size);
    for (const Cell &cell : data.cells) {
      readsUnspecified |= !cell.isSpecified();
      bool isNaN =
          data.format.floating && std::isnan(data.format.toDouble(cell.bits));
      hash = llvm::stable_hash_combine(hash, isNaN ? UINT64_MAX : cell.bits);
    }
  }

  void traceArguments() {
    std::string callee = "@" + sourceDeclaration.getName().str();
    traceText(step, callee + "(");
    for (unsigned i = 0; i < step.numOperands() && !step.failed(); ++i) {
      traceText(step, i > 0 ? ", " : "");
      if (step.operandType(i).isShaped() && !getAccess(i).starts_with("read")) {
        traceText(step, printDims(step.operand(i).view->sizes));
        continue;
      }
      Data data = observeOperand(step, i);
      addToHash(data);
      traceValue(step, "argument #" + Twine(i) + " of a call of " + callee,
                 std::move(data));
    }
    traceText(step, ")\n");
  }

  /// Returns a value of `type`. `salt` distinguishes the values of one call.
  std::vector<Cell> generateCells(const TypeInfo &type, ArrayRef<int64_t> sizes,
                                  uint64_t salt) {
    Data data =
        makeSeededData(type, sizes, llvm::stable_hash_combine(hash, salt));
    if (readsUnspecified)
      llvm::fill(data.cells, Cell());
    return std::move(data.cells);
  }

  ViewRef generateValue(const TypeInfo &element, ArrayRef<int64_t> sizes,
                        uint64_t salt) {
    ViewRef value = memory.makeValue(element, sizes);
    if (!step.failed())
      value->storage->cells = generateCells(element, sizes, salt);
    return value;
  }

  void writeGeneratedElements(const View &buffer, uint64_t salt) {
    memory.copy(*generateValue(*buffer.element, buffer.sizes, salt), buffer);
  }

  /// Dynamic sizes are those of the first argument of the same rank.
  Dims chooseSizes(const TypeInfo &type) {
    Dims sizes(type.ranked ? type.shape.size() : 1, kDefaultResultSize);
    for (unsigned i = 0; i < step.numOperands(); ++i)
      if (step.operandType(i).isShaped() &&
          (!type.ranked || step.operand(i).view->rank() == sizes.size())) {
        sizes = step.operand(i).view->sizes;
        break;
      }
    for (auto [size, declaredSize] : llvm::zip(sizes, type.shape))
      size = ShapedType::isDynamic(declaredSize) ? size : declaredSize;
    return sizes;
  }

  Datum generateResult(unsigned index) {
    const TypeInfo &type = step.resultType(index);
    uint64_t salt = step.numOperands() + index;
    if (type.kind == TypeInfo::Scalar)
      return generateCells(type, {}, salt).front();
    if (type.kind != TypeInfo::Buffer)
      return generateValue(*type.element, chooseSizes(type), salt);
    // The caller owns a returned buffer.
    ViewRef buffer = memory.allocate(type, chooseSizes(type), Storage::Heap);
    writeGeneratedElements(*buffer, salt);
    return buffer;
  }

  Step &step;
  Memory &memory;
  func::FuncOp sourceDeclaration;
  llvm::stable_hash hash;
  bool readsUnspecified = false;
};

/// Returns true if a value of `sourceType` keeps its shape and elements as a
/// value of `type`.
bool hasSameContents(const TypeInfo &sourceType, const TypeInfo &type) {
  return sourceType.type == type.type ||
         (sourceType.isShaped() && type.isShaped() &&
          sourceType.element == type.element && sourceType.isStrided &&
          sourceType.shape == type.shape);
}

bool holdsBuffers(Type type) {
  return isa<ShapedType>(type) &&
         isa<BaseMemRefType>(getElementTypeOrSelf(type));
}

} // namespace

func::FuncOp findSourceDeclaration(Machine &machine, func::FuncOp declaration) {
  if (!machine.source)
    return declaration;
  auto original = dyn_cast_or_null<func::FuncOp>(
      SymbolTable::lookupSymbolIn(machine.source, declaration.getName()));
  TypeCache &types = machine.program.semantics.types;
  auto matches = [&](Type sourceType, Type type) {
    return hasSameContents(types.get(sourceType), types.get(type));
  };
  if (original && original.isExternal() &&
      !SymbolTable::symbolKnownUseEmpty(original, machine.source) &&
      llvm::equal(original.getArgumentTypes(), declaration.getArgumentTypes(),
                  matches) &&
      llvm::equal(original.getResultTypes(), declaration.getResultTypes(),
                  matches))
    return original;
  return nullptr;
}

RuntimeFunction classifyDeclaration(func::FuncOp declaration) {
  StringRef name = getRuntimeName(declaration);
  ArrayRef<Type> arguments = declaration.getArgumentTypes();
  ArrayRef<Type> results = declaration.getResultTypes();
  bool takesOnlyShaped =
      llvm::all_of(arguments, llvm::IsaPred<TensorType, BaseMemRefType>);
  if (results.size() == 1 && results[0].isIntOrIndexOrFloat()) {
    if (arguments.empty() && (name == "rtclock" || name == "nanoTime"))
      return RuntimeFunction::Clock;
    if (name.starts_with("verifyMemRef") && arguments.size() == 2 &&
        takesOnlyShaped && results[0].isInteger(64) &&
        getElementTypeOrSelf(arguments[0]) ==
            getElementTypeOrSelf(arguments[1]))
      return RuntimeFunction::VerifyMemref;
  }
  if (!results.empty())
    return RuntimeFunction::Unknown;
  if (arguments.empty() && !getPunctuation(name).empty())
    return RuntimeFunction::PrintPunctuation;
  if (arguments.size() != 1)
    return RuntimeFunction::Unknown;
  if (name.starts_with("printMemref") && takesOnlyShaped)
    return name.starts_with("printMemrefShape")
               ? RuntimeFunction::PrintMemrefShape
               : RuntimeFunction::PrintMemref;
  if (arguments[0].isIntOrIndexOrFloat() &&
      llvm::is_contained<StringRef>({"printI64", "printU64", "printF16",
                                     "printBF16", "printF32", "printF64"},
                                    name))
    return RuntimeFunction::PrintNumber;
  return RuntimeFunction::Unknown;
}

void runExternalCall(Step &step, func::FuncOp declaration,
                     func::FuncOp sourceDeclaration) {
  if (!sourceDeclaration)
    return step.fail(
        Fault::Unsupported,
        "the callee has no body, and a pass added the call or changed "
        "its signature");
  if (llvm::any_of(llvm::concat<const Type>(declaration.getArgumentTypes(),
                                            declaration.getResultTypes()),
                   holdsBuffers))
    return step.fail(Fault::Unsupported,
                     "a buffer of buffers is not modelled in a call of a "
                     "function without a body");
  if (!step.machine.countIteration())
    return;
  StringRef name = getRuntimeName(declaration);
  switch (classifyDeclaration(declaration)) {
  case RuntimeFunction::Unknown:
    return UnknownCall(step, sourceDeclaration).run();
  case RuntimeFunction::Clock:
    return step.set(Cell::of(0));
  case RuntimeFunction::PrintNumber:
    return printOperand(step, /*isUnsigned=*/name == "printU64");
  case RuntimeFunction::PrintPunctuation:
    return printText(step, getPunctuation(name));
  case RuntimeFunction::PrintMemref:
    return printShapedOperand(step, /*printsElements=*/true);
  case RuntimeFunction::PrintMemrefShape:
    return printShapedOperand(step, /*printsElements=*/false);
  case RuntimeFunction::VerifyMemref: {
    Data actual = observeOperand(step, 0);
    Data expected = observeOperand(step, 1);
    if (!step.failed())
      step.set(countMismatches(actual, expected, *step.operandType(0).element));
    return;
  }
  }
}

} // namespace bufsmith
