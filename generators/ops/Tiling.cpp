// Loops that update a tensor tile by tile. The tiles are disjoint, so the
// iterations may run in parallel.

#include "generators/ops/LoopRange.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace bufsmith {
namespace {

/// How one dimension is divided among the iterations of one loop.
struct TiledDimension {
  size_t axis;
  int64_t size;
  /// Iteration `i` has the elements `i`, `i + trips` and so on.
  bool interleaved;
  /// Values in the loop body, set by `Tiling::enterTile`.
  Value inductionVariable, iteration;
};

struct Tiling {
  void enterTile(ProgramBuilder &b, ValueRange inductionVariables) {
    for (auto [dimension, range, variable] :
         llvm::zip(dimensions, ranges, inductionVariables)) {
      dimension.inductionVariable = variable;
      dimension.iteration = range.enterBody(b, variable);
    }
  }

  SmallVector<TiledDimension, 2> dimensions;
  LoopRanges ranges;
  int64_t trips = 1;
  /// Whether a loop may end before it has covered all tiles.
  bool partial = false;
};

std::optional<Tiling> drawTiling(ProgramBuilder &b, const Shaped &tensor,
                                 size_t maxLoops) {
  if (tensor.rank() == 0 || tensor.count() == 0)
    return std::nullopt;
  auto axes = llvm::to_vector(llvm::seq(tensor.rank()));
  b.random.shuffle(axes);
  Tiling tiling;
  for (size_t axis : ArrayRef(axes).take_front(maxLoops)) {
    int64_t extent = tensor.shape[axis];
    int64_t size = b.random.range(1, extent);
    while (extent % size != 0)
      --size;
    int64_t trips = extent / size;
    if (!b.canNest(tiling.trips * trips))
      break;
    bool partial = b.chance(20);
    bool interleaved = b.chance(15);
    // As in MLIR's tiling, the loop step may be the tile size.
    std::optional<int64_t> stride;
    if (!interleaved && b.chance(30))
      stride = size;
    tiling.dimensions.push_back({axis, size, interleaved});
    tiling.ranges.push_back(
        LoopRange::drawRange(b, partial ? 0 : trips, trips, stride));
    tiling.trips *= trips;
    tiling.partial |= partial;
  }
  return tiling.dimensions.empty() ? std::nullopt : std::optional(tiling);
}

OpFoldResult getTileOffset(ProgramBuilder &b, const TiledDimension &dimension,
                           const LoopRange &range) {
  if (dimension.interleaved || dimension.size == 1)
    return dimension.iteration;
  if (range.start == 0 && range.stride == dimension.size)
    return dimension.inductionVariable;
  if (range.maxTrips == 1 && b.chance(70))
    return b.ir.getIndexAttr(0);
  return b
      .create<affine::AffineApplyOp>(
          ArrayRef(b.ir.getAffineDimExpr(0) * dimension.size),
          ValueRange(dimension.iteration))
      .getResult();
}

SliceParameters getTileSlice(ProgramBuilder &b, const Shaped &tensor,
                             const Tiling &tiling) {
  SliceParameters slice;
  slice.offsets.assign(tensor.rank(), b.ir.getIndexAttr(0));
  slice.strides.assign(tensor.rank(), b.ir.getIndexAttr(1));
  Dims sizes = tensor.shape;
  for (auto [dimension, range] : llvm::zip(tiling.dimensions, tiling.ranges)) {
    slice.offsets[dimension.axis] = getTileOffset(b, dimension, range);
    if (dimension.interleaved)
      slice.strides[dimension.axis] = b.ir.getIndexAttr(range.maxTrips);
    sizes[dimension.axis] = dimension.size;
  }
  for (const auto &[dim, size, extent] : llvm::enumerate(sizes, tensor.shape)) {
    if (size == 1 && b.chance(30)) {
      slice.sizes.push_back(b.ir.getIndexAttr(1));
      continue;
    }
    bool isDynamic = size == extent ? tensor.type().isDynamicDim(dim)
                                    : b.chance(b.policy.dynamic);
    slice.sizes.push_back(isDynamic ? OpFoldResult(b.index(size))
                                    : b.ir.getIndexAttr(size));
    slice.shape.push_back(size);
    slice.typeShape.push_back(isDynamic ? ShapedType::kDynamic : size);
  }
  return slice;
}

/// Returns the new contents of the tile `slice` of `tensor`.
const Shaped &computeTile(ProgramBuilder &b, const Shaped &tensor,
                          const SliceParameters &slice) {
  if (!b.constraints.copyFree &&
      b.chance(b.constraints.prefersEmptyTensors ? 50 : 15))
    return b.computedTensor(slice.shape, tensor.element());
  const Shaped *tile = nullptr;
  if (b.constraints.mayWriteWithoutSlice && slice.shape == tensor.shape &&
      b.chance(50)) {
    tile = &b.addAlias(tensor.value, tensor.shape, tensor);
  } else {
    tile = &b.extractSlice(tensor, slice);
    // Only this iteration's tile of `tensor` may be used again.
    b.pools().slices.pop_back();
  }
  if (b.chance(35))
    b.statements(b.regionSize());
  if (!b.constraints.copyFree && b.chance(10))
    return b.tensorOf(slice.shape, tensor.element());
  return b.update(b.newestUpdate(*tile));
}

const Shaped *buildTiledFor(ProgramBuilder &b, const Shaped &tensor) {
  std::optional<Tiling> tiling = drawTiling(b, tensor, 1);
  if (!tiling)
    return nullptr;
  const LoopRange &range = tiling->ranges.front();
  auto op =
      b.create<scf::ForOp>(range.lower, range.upper, range.step, tensor.value);
  bool overwrites = !tiling->partial;
  {
    ProgramBuilder::Scope body(b, op.getBody(), tiling->trips);
    tiling->enterTile(b, op.getInductionVar());
    const Shaped &iterArg =
        b.addAlias(op.getRegionIterArg(0), tensor.shape, tensor);
    SliceParameters slice = getTileSlice(b, iterArg, *tiling);
    const Shaped &tile = computeTile(b, iterArg, slice);
    overwrites &= tile.specified;
    Value source = b.fitToPlace(tile, slice);
    Value inserted = b.create<tensor::InsertSliceOp>(
        source, iterArg.value, slice.offsets, slice.sizes, slice.strides);
    scf::YieldOp::create(b.ir, b.location(), inserted);
  }
  return &b.addUpdate(op.getResult(0), tensor, overwrites);
}

const Shaped *buildTiledForall(ProgramBuilder &b, const Shaped &tensor) {
  std::optional<Tiling> tiling =
      drawTiling(b, tensor, b.random.pick({1, 2, 3}));
  if (!tiling)
    return nullptr;
  SmallVector<const Shaped *, 2> outputs{&tensor};
  if (!b.constraints.copyFree && b.chance(20))
    outputs.push_back(&b.tensorOf(tensor.shape, tensor.element()));
  auto op = cast<scf::ForallOp>(
      createForall(b, tiling->ranges,
                   llvm::map_to_vector(outputs, std::mem_fn(&Shaped::value))));
  bool overwrites = !tiling->partial;
  {
    ProgramBuilder::Scope body(b, op.getBody(), tiling->trips,
                               /*unordered=*/true);
    tiling->enterTile(b, op.getInductionVars());
    for (auto [output, argument] : llvm::zip(outputs, op.getRegionIterArgs())) {
      // The shared output is in no pool, since other iterations write to it.
      Shaped shared = *output;
      shared.value = argument;
      SliceParameters slice = getTileSlice(b, shared, *tiling);
      const Shaped &tile = computeTile(b, shared, slice);
      overwrites &= tile.specified;
      Value source = b.fitToPlace(tile, slice);
      OpBuilder::InsertionGuard guard(b.ir);
      b.ir.setInsertionPointToEnd(op.getTerminator().getBody());
      b.create<tensor::ParallelInsertSliceOp>(source, argument, slice.offsets,
                                              slice.sizes, slice.strides);
    }
  }
  if (outputs.size() > 1)
    b.addUpdate(op.getResult(1), *outputs[1]);
  return &b.addUpdate(op.getResult(0), tensor, overwrites);
}

} // namespace

void addTilingOps(OpTable &table) {
  table.insert(table.end(), {{"scf.for/tiled", Family::Loops, 6, buildTiledFor,
                              OpEntry::CopyFree},
                             {"scf.forall", Family::Parallel, 14,
                              buildTiledForall, OpEntry::CopyFree}});
}

} // namespace bufsmith
