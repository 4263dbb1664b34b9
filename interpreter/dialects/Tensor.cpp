#include "interpreter/dialects/Dialects.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace bufsmith {

void runDim(Step &step) {
  const View &view = *step.operand(0).view;
  int64_t dim = step.integer(step.op()->getOperand(1));
  if (dim < 0 || std::cmp_greater_equal(dim, view.rank()))
    return step.fail(Fault::Undefined, "there is no dimension " + Twine(dim));
  step.set(Datum::of(view.sizes[dim]));
}

void runRank(Step &step) { step.set(Cell::of(step.operand(0).view->rank())); }

Dims readShape(Step &step, const View &shape) {
  Dims sizes;
  forEachIndex(shape.sizes, [&](const Dims &index) {
    sizes.push_back(
        step.known(step.memory.load(shape, index).cell, shape.element->format));
  });
  return sizes;
}

template <typename Op>
static Slice getInsertedSlice(Step &step) {
  return step.slice(step.as<Op>(), step.operandType(0));
}

void insertSlice(Step &step, const View &destination) {
  Slice slice = isa<tensor::InsertSliceOp>(step.op())
                    ? getInsertedSlice<tensor::InsertSliceOp>(step)
                    : getInsertedSlice<tensor::ParallelInsertSliceOp>(step);
  ViewRef sliceView = makeSlice(destination, slice);
  const View &source = *step.operand(0).view;
  if (llvm::none_of(source.storage->cells, std::mem_fn(&Cell::isSpecified)) &&
      !source.isMemory())
    step.memory.unspecifiedCopies.insert(step.op()->getLoc());
  if (sliceView->defect == Defect::None && sliceView->sizes == source.sizes)
    return step.memory.copy(source, *sliceView);
  step.memory.wentOutOfBounds = true;
  for (Cell &cell : destination.storage->cells)
    cell.state = State::Poison;
}

namespace {

Datum makePoisonValue(Step &step, const TypeInfo &type) {
  step.memory.wentOutOfBounds = true;
  if (type.kind == TypeInfo::Scalar)
    return Cell::poison();
  return step.memory.makePoison(*type.element, type.shape);
}

void runExtract(Step &step) {
  auto op = step.as<tensor::ExtractOp>();
  const View &source = step.view(op.getTensor());
  Dims index = step.integers(op.getIndices());
  step.set(source.contains(index) ? step.memory.load(source, index)
                                  : makePoisonValue(step, step.resultType()));
}

void runInsert(Step &step) {
  auto op = step.as<tensor::InsertOp>();
  ViewRef result = step.destination(op.getDest());
  Dims index = step.integers(op.getIndices());
  if (!result->contains(index))
    return step.set(step.memory.makePoison(*result->element, result->sizes));
  step.memory.store(*result, index, step.operand(0));
  step.set(std::move(result));
}

void runExtractSlice(Step &step) {
  auto op = step.as<tensor::ExtractSliceOp>();
  ViewRef sliceView =
      makeSlice(step.view(op.getSource()), step.slice(op, step.resultType()));
  step.set(sliceView->defect == Defect::None
               ? step.memory.snapshot(*sliceView)
               : step.memory.makePoison(*sliceView->element, sliceView->sizes));
}

/// Fills `result` with `computeElement(index)` at each index, and makes it the
/// op's result.
template <typename ElementFn>
void fillResult(Step &step, ViewRef result, ElementFn computeElement) {
  forEachIndex(result->sizes, [&](const Dims &index) {
    if (step.failed())
      return;
    Datum value = computeElement(index);
    step.memory.storeAt(*result, result->position(index), value);
  });
  step.set(std::move(result));
}

Datum runBodyAt(Step &step, const Dims &index) {
  llvm::SaveAndRestore activeCountGuard(step.memory.activeStructuredOpCount,
                                        step.memory.activeStructuredOpCount +
                                            1);
  Datums yielded = step.runRegion(0, llvm::map_to_vector<4>(index, Datum::of));
  return yielded.empty() ? Datum() : std::move(yielded.front());
}

void runFromElements(Step &step) {
  unsigned operandIndex = 0;
  fillResult(step, step.makeResult(),
             [&](const Dims &) { return step.operand(operandIndex++); });
}

void runSplat(Step &step) {
  fillResult(step,
             step.makeResult(step.as<tensor::SplatOp>().getDynamicSizes()),
             [&](const Dims &) { return step.operand(0); });
}

void runGenerate(Step &step) {
  fillResult(step, step.makeResult(step.op()->getOperands()),
             [&](const Dims &index) { return runBodyAt(step, index); });
}

void runPad(Step &step) {
  auto op = step.as<tensor::PadOp>();
  const View &source = step.view(op.getSource());
  Dims low = step.mixed(op.getStaticLow(), op.getLow());
  Dims high = step.mixed(op.getStaticHigh(), op.getHigh());
  Dims sizes = source.sizes;
  for (size_t dim = 0; dim < sizes.size(); ++dim)
    if (low[dim] < 0 || high[dim] < 0 ||
        llvm::AddOverflow(sizes[dim], low[dim], sizes[dim]) ||
        llvm::AddOverflow(sizes[dim], high[dim], sizes[dim]))
      return step.fail(Fault::Undefined,
                       "the padding is negative or too large");
  // The op does not specify at which indices its body runs, so the body must be
  // defined at every index.
  bool hasRunBody = false;
  bool usesPosition = !llvm::all_of(op.getRegion().getArguments(),
                                    std::mem_fn(&Value::use_empty));
  fillResult(step, step.memory.makeValue(*source.element, sizes),
             [&](const Dims &index) {
               Dims sourceIndex = index;
               for (size_t dim = 0; dim < sourceIndex.size(); ++dim)
                 sourceIndex[dim] -= low[dim];
               if (!source.contains(sourceIndex))
                 return runBodyAt(step, index);
               if (!std::exchange(hasRunBody, true) || usesPosition)
                 runBodyAt(step, index);
               return step.memory.load(source, sourceIndex);
             });
}

void runConcat(Step &step) {
  uint64_t axis = step.as<tensor::ConcatOp>().getDim();
  Dims sizes = step.operand(0).view->sizes;
  for (unsigned i = 1; i < step.numOperands(); ++i)
    sizes[axis] += step.operand(i).view->sizes[axis];
  ViewRef result = step.memory.makeValue(*step.resultType().element, sizes);
  Slice slice{Dims(sizes.size(), 0), sizes, Dims(sizes.size(), 1),
              SmallVector<bool, 4>(sizes.size(), false)};
  for (unsigned i = 0; i < step.numOperands(); ++i) {
    const View &input = *step.operand(i).view;
    slice.sizes[axis] = input.sizes[axis];
    step.memory.copy(input, *makeSlice(*result, slice));
    slice.offsets[axis] += input.sizes[axis];
  }
  step.set(std::move(result));
}

void reshapeTo(Step &step, const Dims &sizes) {
  ViewRef result = step.memory.makeUnique(step.take(0).view);
  if (getCheckedCount(sizes) != result->count())
    return step.fail(Fault::Undefined, "reshapes " + printDims(result->sizes) +
                                           " to " + printDims(sizes));
  result->sizes = sizes;
  result->strides = getDenseStrides(sizes);
  step.set(std::move(result));
}

void runTensorCollapseShape(Step &step) {
  const View &source = *step.operand(0).view;
  Dims sizes;
  for (const ReassociationIndices &group :
       step.as<tensor::CollapseShapeOp>().getReassociationIndices()) {
    sizes.push_back(1);
    for (int64_t dim : group)
      sizes.back() *= source.sizes[dim];
  }
  reshapeTo(step, sizes);
}

void runTensorExpandShape(Step &step) {
  auto op = step.as<tensor::ExpandShapeOp>();
  Dims sizes = step.mixed(op.getStaticOutputShape(), op.getOutputShape());
  for (auto [size, group] :
       llvm::zip(step.operand(0).view->sizes, op.getReassociationIndices()))
    if (getCheckedCount(ArrayRef(sizes).slice(group.front(), group.size())) !=
        size)
      step.fail(Fault::Undefined, "the output shape does not fit the source");
  reshapeTo(step, sizes);
}

} // namespace

void defineTensor(Semantics &semantics) {
  semantics.define("tensor.empty", [](Step &step) {
    step.set(step.makeResult(step.op()->getOperands()));
  });
  semantics.define("tensor.cast", [](Step &step) { step.set(step.take(0)); });
  semantics.defineAlias("tensor.bitcast", "arith.bitcast");
  semantics.define("tensor.from_elements", runFromElements);
  semantics.define("tensor.splat", runSplat);
  semantics.define("tensor.generate", runGenerate);
  semantics.define("tensor.extract", runExtract);
  semantics.define("tensor.insert", runInsert);
  semantics.define("tensor.extract_slice", runExtractSlice);
  semantics.define("tensor.insert_slice", [](Step &step) {
    ViewRef result = step.destination(step.op()->getOperand(1));
    insertSlice(step, *result);
    step.set(std::move(result));
  });
  semantics.define("tensor.dim", runDim);
  semantics.define("tensor.rank", runRank);
  semantics.define("tensor.pad", runPad);
  semantics.define("tensor.concat", runConcat);
  semantics.define("tensor.collapse_shape", runTensorCollapseShape);
  semantics.define("tensor.expand_shape", runTensorExpandShape);
  semantics.define("tensor.reshape", [](Step &step) {
    reshapeTo(step, readShape(step, *step.operand(1).view));
  });
  semantics.define("tensor.yield", leaveRegion);
}

} // namespace bufsmith
