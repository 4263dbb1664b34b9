#include "interpreter/dialects/Printing.h"

#include "interpreter/Interpreter.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace bufsmith {

constexpr size_t kMaxTracedValues = size_t{1} << 20;
constexpr size_t kMaxOutlineBytes = size_t{1} << 26;

void traceText(Step &step, const Twine &text) {
  Trace &trace = step.machine.trace;
  if (step.memory.nextParallelLoop() > 0 ||
      step.memory.activeStructuredOpCount > 0)
    trace.unorderedOp = step.op();
  trace.outline += text.str();
  if (trace.outline.size() > kMaxOutlineBytes)
    step.fail(Fault::Limit, "traces more than the limit of " +
                                Twine(kMaxOutlineBytes) + " bytes of text");
}

void traceValue(Step &step, const Twine &description, Data data) {
  std::vector<TracedValue> &values = step.machine.tracedValues;
  if (values.size() == kMaxTracedValues)
    return step.fail(Fault::Limit, "prints or passes more than the limit of " +
                                       Twine(kMaxTracedValues) + " values");
  traceText(step, "_");
  values.push_back({description.str(), std::move(data), step.op()});
}

Data observeOperand(Step &step, unsigned index) {
  Data data = observeValue(step.memory, step.operand(index),
                           step.operandType(index), "prints or passes");
  // An address changes with the allocations that a pass adds or removes.
  if (step.machine.hasReadAddress && !data.format.floating)
    for (Cell &cell : data.cells)
      if (uint64_t id = cell.bits >> 32;
          id > 0 && id <= step.memory.allBuffers().size())
        cell.state = State::Unspecified;
  return data;
}

static void appendPrintedText(Step &step, StringRef text) {
  std::optional<std::string> &printedText = step.machine.trace.printedText;
  if (printedText && !step.failed())
    *printedText += text;
}

void printText(Step &step, StringRef text) {
  traceText(step, text);
  appendPrintedText(step, text);
}

static std::string describeNextPrintedValue(Step &step) {
  return "printed value #" + std::to_string(step.machine.tracedValues.size());
}

static bool isPrintedUnsigned(const ScalarFormat &format) {
  return format.width == 1 || format.type.isIndex() ||
         format.type.isUnsignedInteger();
}

static std::string formatScalar(const Cell &cell, const ScalarFormat &format,
                                bool isUnsigned) {
  if (!cell.isSpecified())
    return "?";
  if (format.floating)
    return llvm::formatv("{0}", llvm::format("%g", format.toDouble(cell.bits)));
  return isUnsigned ? std::to_string(cell.bits)
                    : std::to_string(format.toSigned(cell.bits));
}

/// Traces each lane as a value of its own, and each integer as an `i64`, so
/// that the trace stays the same when `convert-vector-to-scf` splits a print
/// and widens its integers.
static void printLanes(Step &step, const ScalarFormat &format, bool isUnsigned,
                       ArrayRef<int64_t> shape, const Cell *&nextCell) {
  if (!shape.empty()) {
    printText(step, "( ");
    for (int64_t i = 0; i < shape.front() && !step.failed(); ++i) {
      printText(step, i > 0 ? ", " : "");
      printLanes(step, format, isUnsigned, shape.drop_front(), nextCell);
    }
    return printText(step, " )");
  }
  Data data{format, {}, {*nextCell++}};
  Cell &cell = data.cells.front();
  if (step.machine.trace.printedText)
    appendPrintedText(step, formatScalar(cell, format, isUnsigned));
  if (!format.floating) {
    data.format = {IntegerType::get(format.type.getContext(), 64)};
    if (!cell.isSpecified())
      cell.bits = 0;
    else if (!isUnsigned)
      cell.bits = format.toSigned(cell.bits);
  }
  traceValue(step, describeNextPrintedValue(step), std::move(data));
}

void printOperand(Step &step, bool isUnsigned) {
  Type type = step.operandType(0).type;
  auto vector = dyn_cast<VectorType>(type);
  if (!(vector ? vector.getElementType() : type).isIntOrIndexOrFloat())
    return step.fail(Fault::Unsupported, "printing this type is not modelled");
  Data data = observeOperand(step, 0);
  if (step.failed())
    return;
  if (vector && data.shape.empty())
    data.shape = {1};
  const Cell *nextCell = data.cells.data();
  printLanes(step, data.format, isUnsigned || isPrintedUnsigned(data.format),
             data.shape, nextCell);
}

namespace {

/// Formats the elements of a tensor or buffer of rank `rank`.
struct ElementFormatter {
  const Data &data;
  size_t rank;
  bool isComplex;
  const Cell *nextCell = data.cells.data();
  std::string text;

  void appendDimension(size_t dim) {
    const ScalarFormat &format = data.format;
    if (dim == data.shape.size()) {
      const Cell &cell = *nextCell++;
      // The runner library writes an `int8_t` to a stream.
      if (format.type.isInteger(8) && cell.isSpecified())
        text += static_cast<char>(cell.bits);
      else
        text += formatScalar(cell, format, isPrintedUnsigned(format));
      return;
    }
    std::string separator = isComplex ? "," : ", ";
    if (dim < rank)
      separator = (dim + 1 < rank ? ", \n" : ", ") + std::string(dim + 1, ' ');
    text += dim < rank ? '[' : '(';
    for (int64_t i = 0; i < data.shape[dim]; ++i) {
      text += i > 0 ? separator : "";
      appendDimension(dim + 1);
    }
    text += dim < rank ? ']' : ')';
  }
};

} // namespace

/// The layout is printed but not traced, because bufferization chooses it.
void printShapedOperand(Step &step, bool printsElements) {
  const View &view = *step.operand(0).view;
  Trace &trace = step.machine.trace;
  if (trace.printedText)
    appendPrintedText(
        step,
        llvm::formatv(
            "{0} base@ = {1:x} rank = {2} offset = {3} sizes = {4} strides = "
            "{5}{6}\n",
            step.operandType(0).ranked ? "Memref" : "Unranked Memref",
            uint64_t{view.storage->id} << 32, view.rank(), view.offset,
            printDims(view.sizes), printDims(view.strides),
            printsElements ? " data = " : "")
            .str());
  if (!printsElements)
    return traceText(step, "sizes = " + printDims(view.sizes) + "\n");
  Data data = observeOperand(step, 0);
  if (trace.printedText && !step.failed()) {
    ElementFormatter formatter{data, view.rank(),
                               isa<ComplexType>(view.element->type)};
    formatter.appendDimension(0);
    appendPrintedText(step, view.rank() == 0 ? "[" + formatter.text + "]\n"
                                             : formatter.text + "\n");
  }
  traceText(step, "data = ");
  traceValue(step, describeNextPrintedValue(step), std::move(data));
  traceText(step, "\n");
}

void runVectorPrint(Step &step) {
  auto op = step.as<vector::PrintOp>();
  if (op.getSource())
    printOperand(step);
  if (std::optional<StringRef> literal = op.getStringLiteral())
    return printText(step, *literal);
  switch (op.getPunctuation()) {
  case vector::PrintPunctuation::NoPunctuation:
    return;
  case vector::PrintPunctuation::NewLine:
    return printText(step, "\n");
  case vector::PrintPunctuation::Comma:
    return printText(step, ", ");
  case vector::PrintPunctuation::Open:
    return printText(step, "( ");
  case vector::PrintPunctuation::Close:
    return printText(step, " )");
  }
}

} // namespace bufsmith
