// The linalg ops whose bodies or shapes are random.

#include "generators/ProgramBuilder.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

#include <numeric>

using namespace mlir;

namespace bufsmith {
namespace {

Dims makeIdentityPermutation(size_t rank) {
  Dims order(rank);
  std::ranges::iota(order, 0);
  return order;
}

Dims permuteShape(ArrayRef<int64_t> sizes, ArrayRef<int64_t> order) {
  return llvm::map_to_vector<4>(order, [&](int64_t dim) { return sizes[dim]; });
}

/// Builds the body of `op`, which yields a value for each init. `reads`
/// specifies which block arguments the body uses.
void buildBody(ProgramBuilder &b, Operation *op, ArrayRef<int64_t> loops,
               size_t numInputs, ArrayRef<bool> reads) {
  Region &region = op->getRegion(0);
  region.getBlocks().clear();
  Block &block = region.emplaceBlock();
  int64_t iterationCount = llvm::product_of(loops);
  bool hasTensorOps =
      b.canNest(iterationCount) && b.chance(b.policy.tensorOpsInBodies);
  ProgramBuilder::Scope body(b, &block, iterationCount, /*unordered=*/true);
  Values inputs;
  for (auto [index, operand] : llvm::enumerate(op->getOperands())) {
    Value argument =
        block.addArgument(getElementTypeOrSelf(operand), b.location());
    if (index < numInputs && reads[index])
      inputs.push_back(argument);
  }
  if (!loops.empty() && b.chance(hasTensorOps ? 80 : 20)) {
    size_t loop = b.random.below(loops.size());
    Value index = b.create<linalg::IndexOp>(loop);
    b.addIndex({index, 0, std::max<int64_t>(loops[loop] - 1, 0)});
    inputs.push_back(index);
  }
  if (hasTensorOps)
    b.statements(1 + b.regionSize());
  else if (!b.pools().tensors.empty() && b.chance(10))
    if (Value element = b.readElement(b.readableTensor()))
      inputs.push_back(element);
  Values yielded;
  for (BlockArgument init : block.getArguments().drop_front(numInputs)) {
    Values used = inputs;
    if (reads[init.getArgNumber()])
      used.push_back(init);
    Value combined = body.digest(init.getType(), used);
    // With zero iterations, an init is preserved only if no fold can remove its
    // use.
    yielded.push_back(
        iterationCount == 0 && reads[init.getArgNumber()] ? init : combined);
  }
  linalg::YieldOp::create(b.ir, b.location(), yielded);
}

/// Adds the results of `op` as updates of `inits`, and returns the first.
const Shaped *addResults(ProgramBuilder &b, Operation *op,
                         ArrayRef<const Shaped *> inits) {
  const Shaped *result = nullptr;
  for (size_t index : llvm::reverse(llvm::seq(inits.size())))
    result = &b.addUpdate(op->getResult(index), *inits[index], true);
  return result;
}

const Shaped *buildFill(ProgramBuilder &b, const Shaped &init) {
  if (isa<VectorType>(init.element()))
    return nullptr;
  Value value = b.scalar(init.element());
  return &b.addUpdate(b.create<linalg::FillOp>(value, init.value).getResult(0),
                      init, true);
}

const Shaped *buildGeneric(ProgramBuilder &b, const Shaped &init) {
  bool reduces = init.specified && init.count() <= 16 && b.chance(25);
  Dims loops = init.shape;
  if (reduces)
    loops.push_back(b.drawSize());
  // The loop order may differ from the order of the init's dimensions.
  Dims loopOrder = makeIdentityPermutation(loops.size());
  if (b.chance(25))
    b.random.shuffle(loopOrder);
  Dims extents(loops.size());
  SmallVector<utils::IteratorType> iterators(loops.size(),
                                             utils::IteratorType::parallel);
  for (auto [loopIndex, extent] : llvm::zip(loopOrder, loops))
    extents[loopIndex] = extent;

  SmallVector<AffineMap> maps;
  SmallVector<bool> reads;
  auto addMap = [&](ArrayRef<int64_t> dims, bool mayReverse) {
    SmallVector<AffineExpr> results;
    for (int64_t dim : dims) {
      AffineExpr loop = b.ir.getAffineDimExpr(loopOrder[dim]);
      bool reversed = mayReverse && loops[dim] > 1 && b.chance(8);
      results.push_back(reversed ? loops[dim] - 1 - loop : loop);
    }
    maps.push_back(AffineMap::get(loops.size(), 0, results, b.ir.getContext()));
  };

  Values inputs;
  for (int64_t count = b.random.range(reduces, 2); count > 0; --count) {
    // The first input determines the size of the reduction loop.
    bool spansAll = reduces && inputs.empty();
    Dims dims = makeIdentityPermutation(spansAll ? loops.size() : init.rank());
    if (b.chance(25))
      b.random.shuffle(dims);
    if (!spansAll && !dims.empty() && b.chance(20))
      dims.erase(dims.begin() + b.random.below(dims.size()));
    Dims shape = permuteShape(loops, dims);
    bool isInit = shape == init.shape && init.specified &&
                  !b.constraints.copyFree && b.chance(25);
    inputs.push_back(isInit ? init.value
                            : b.tensorOf(shape, init.element()).value);
    addMap(dims, !spansAll);
    reads.push_back(b.chance(92));
  }

  SmallVector<const Shaped *, 2> inits;
  Values outputs;
  auto addOutput = [&](const Shaped &output, ArrayRef<int64_t> dims) {
    inits.push_back(&output);
    outputs.push_back(output.value);
    addMap(dims, false);
    bool accumulates = dims.size() < loops.size();
    reads.push_back(accumulates || (output.specified && b.chance(50)));
    for (int64_t dim : makeIdentityPermutation(loops.size()))
      if (!llvm::is_contained(dims, dim))
        iterators[loopOrder[dim]] = utils::IteratorType::reduction;
  };
  addOutput(init, makeIdentityPermutation(init.rank()));
  while (!b.constraints.copyFree && inits.size() < 3 && b.chance(20)) {
    if (b.chance(25)) {
      addOutput(init, makeIdentityPermutation(init.rank()));
      continue;
    }
    // An additional output may have its own dimension order, rank and element
    // type.
    Dims dims = makeIdentityPermutation(loops.size());
    if (b.chance(40))
      b.random.shuffle(dims);
    if (!dims.empty() && b.chance(40))
      dims.pop_back();
    addOutput(b.tensorOf(permuteShape(loops, dims),
                         b.chance(70) ? init.element() : b.drawElement()),
              dims);
  }
  auto op = b.create<linalg::GenericOp>(ValueRange(outputs).getTypes(), inputs,
                                        outputs, maps, iterators);
  buildBody(b, op, extents, inputs.size(), reads);
  return addResults(b, op, inits);
}

/// The op is element-wise, so each input is either the output or does not alias
/// it.
void buildGenericOnBuffers(ProgramBuilder &b) {
  const Shaped &output = b.anyBuffer();
  Values inputs;
  for (int64_t count = b.random.range(0, 2); count > 0; --count)
    if (const Shaped *input =
            b.pick(b.pools().buffers, [&](const Shaped &other) {
              return &other == &output || (other.shape == output.shape &&
                                           !(other.bases & output.bases));
            }))
      inputs.push_back(input->value);
  SmallVector<AffineMap> maps(inputs.size() + 1,
                              b.ir.getMultiDimIdentityMap(output.rank()));
  SmallVector<utils::IteratorType> iterators(output.rank(),
                                             utils::IteratorType::parallel);
  auto op = b.create<linalg::GenericOp>(inputs, output.value, maps, iterators);
  SmallVector<bool> reads(inputs.size(), true);
  reads.push_back(b.chance(50));
  buildBody(b, op, output.shape, inputs.size(), reads);
}

const Shaped *buildMap(ProgramBuilder &b, const Shaped &init) {
  Values inputs;
  for (int64_t count = b.random.range(0, 2); count > 0; --count)
    inputs.push_back(b.readsDestination(init)
                         ? init.value
                         : b.tensorOfType(init.shape, init.type()));
  auto op = b.create<linalg::MapOp>(inputs, init.value, nullptr);
  SmallVector<bool> reads(inputs.size(), true);
  reads.push_back(init.specified && b.chance(6) &&
                  b.constraints.allows(kMapReadsInit));
  buildBody(b, op, init.shape, inputs.size(), reads);
  return &b.addUpdate(op->getResult(0), init, true);
}

/// Returns an input whose dimensions are the dimensions `dims` of `init`,
/// static or dynamic as in its type. An entry of -1 is a dimension of size
/// `extraSize` that `init` lacks.
Value getMatchingInput(ProgramBuilder &b, const Shaped &init,
                       ArrayRef<int64_t> dims, int64_t extraSize = 0) {
  Dims shape;
  Dims typeShape;
  for (int64_t dim : dims) {
    shape.push_back(dim < 0 ? extraSize : init.shape[dim]);
    typeShape.push_back(dim < 0 ? b.hide(extraSize)[0]
                                : init.type().getDimSize(dim));
  }
  return b.tensorOfType(shape, init.type().clone(typeShape));
}

const Shaped *buildReduce(ProgramBuilder &b, const Shaped &init) {
  if (!init.specified || init.count() > 16)
    return nullptr;
  Dims dims = makeIdentityPermutation(init.rank());
  int64_t extent = b.drawSize();
  for (int count = init.count() <= 4 && b.chance(25) ? 2 : 1; count > 0;
       --count)
    dims.insert(dims.begin() + b.random.below(dims.size() + 1), -1);
  Dims axes;
  Dims loops;
  for (auto [axis, dim] : llvm::enumerate(dims)) {
    loops.push_back(dim < 0 ? extent : init.shape[dim]);
    if (dim < 0)
      axes.push_back(static_cast<int64_t>(axis));
  }
  Values inputs{getMatchingInput(b, init, dims, extent)};
  Values outputs{init.value};
  SmallVector<const Shaped *, 2> inits{&init};
  if (!b.constraints.copyFree && b.chance(30)) {
    inputs.push_back(b.tensorOfType(loops, inputs.front().getType()));
    inits.push_back(&b.tensorOf(init.shape, init.element()));
    outputs.push_back(b.castTo(*inits.back(), init.type()));
  }
  auto op = b.create<linalg::ReduceOp>(inputs, outputs, axes, nullptr);
  buildBody(b, op, loops, inputs.size(),
            SmallVector<bool>(2 * inputs.size(), true));
  return addResults(b, op, inits);
}

const Shaped *buildTranspose(ProgramBuilder &b, const Shaped &init) {
  if (init.rank() == 0 && b.constraints.needs(Workaround::RankZeroTranspose))
    return nullptr;
  Dims permutation = makeIdentityPermutation(init.rank());
  b.random.shuffle(permutation);
  Dims inverse(permutation.size());
  for (auto [dim, source] : llvm::enumerate(permutation))
    inverse[source] = static_cast<int64_t>(dim);
  auto op = b.create<linalg::TransposeOp>(getMatchingInput(b, init, inverse),
                                          init.value, permutation);
  return &b.addUpdate(op->getResult(0), init, true);
}

const Shaped *buildBroadcast(ProgramBuilder &b, const Shaped &init) {
  Dims kept;
  Dims added;
  for (int64_t dim : makeIdentityPermutation(init.rank()))
    (b.chance(50) ? kept : added).push_back(dim);
  auto op = b.create<linalg::BroadcastOp>(getMatchingInput(b, init, kept),
                                          init.value, added);
  return &b.addUpdate(op->getResult(0), init, true);
}

const Shaped *buildSoftmax(ProgramBuilder &b, const Shaped &init) {
  if (init.rank() == 0 || !isa<FloatType>(init.element()))
    return nullptr;
  Value input = getMatchingInput(b, init, makeIdentityPermutation(init.rank()));
  auto op = b.create<linalg::SoftmaxOp>(init.type(), input, init.value,
                                        b.random.below(init.rank()));
  return &b.addUpdate(op->getResult(0), init, true);
}

/// The last dimension of `init` is the inner tile of one of the others.
const Shaped *buildPack(ProgramBuilder &b, const Shaped &init) {
  if (init.rank() < 2 || init.count() == 0 || !init.type().hasStaticShape())
    return nullptr;
  Dims shape = init.shape;
  int64_t tile = shape.pop_back_val();
  auto axis = static_cast<int64_t>(b.random.below(shape.size()));
  int64_t paddingSize = b.random.range(0, tile - 1);
  shape[axis] = (shape[axis] * tile) - paddingSize;
  Value source = b.tensorOfType(shape, init.type().clone(shape));
  std::optional<Value> padding;
  if (paddingSize > 0)
    padding = b.scalar(init.element());
  OpFoldResult tileSize = b.ir.getIndexAttr(tile);
  return &b.addUpdate(b.create<linalg::PackOp>(source, init.value,
                                               ArrayRef(axis),
                                               ArrayRef(tileSize), padding)
                          ->getResult(0),
                      init, true);
}

const Shaped *buildUnpack(ProgramBuilder &b, const Shaped &init) {
  if (init.rank() == 0 || init.count() == 0 || !init.type().hasStaticShape())
    return nullptr;
  auto axis = static_cast<int64_t>(b.random.below(init.rank()));
  Dims shape = init.shape;
  shape.push_back(b.random.range(1, 3));
  shape[axis] = llvm::divideCeilSigned(shape[axis], shape.back());
  Value source = b.tensorOfType(shape, init.type().clone(shape));
  OpFoldResult tileSize = b.ir.getIndexAttr(shape.back());
  return &b.addUpdate(b.create<linalg::UnPackOp>(source, init.value,
                                                 ArrayRef(axis),
                                                 ArrayRef(tileSize))
                          ->getResult(0),
                      init, true);
}

} // namespace

void addLinalgOps(OpTable &table) {
  using enum Family;
  table.insert(
      table.end(),
      {{"linalg.fill", Tensors, 8, buildFill, OpEntry::CopyFree},
       {"linalg.generic", Linalg, 22, buildGeneric, OpEntry::CopyFree},
       {"linalg.generic/buffers", Buffers, 3, buildGenericOnBuffers,
        OpEntry::OnBuffers},
       {"linalg.map", Linalg, 4, buildMap, OpEntry::CopyFree},
       {"linalg.reduce", Linalg, 3, buildReduce, OpEntry::CopyFree},
       {"linalg.transpose", Linalg, 4, buildTranspose, OpEntry::CopyFree},
       {"linalg.broadcast", Linalg, 3, buildBroadcast, OpEntry::CopyFree},
       {"linalg.softmax", Linalg, 1, buildSoftmax, OpEntry::CopyFree},
       {"linalg.pack", Linalg, 2, buildPack, OpEntry::CopyFree},
       {"linalg.unpack", Linalg, 2, buildUnpack, OpEntry::CopyFree}});
}

} // namespace bufsmith
