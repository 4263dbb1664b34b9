// The ops that move vectors to and from tensors and buffers.

#include "interpreter/dialects/Dialects.h"
#include "interpreter/dialects/Lanes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;

namespace bufsmith {
namespace {

/// Returns `base` with the dimensions of a vector element appended to its own.
/// They must be the trailing dimensions of `accessedType`.
ViewRef getScalarView(Step &step, ViewRef base, const TypeInfo &accessedType) {
  const TypeInfo &element = *base->element;
  if (element.kind == TypeInfo::Scalar)
    return base;
  if (!isa<VectorType>(element.type) ||
      element.element != accessedType.element ||
      ArrayRef(accessedType.shape).take_back(element.shape.size()) !=
          ArrayRef(element.shape)) {
    step.fail(Fault::Unsupported,
              "an access that reinterprets a vector element is not modelled");
    return base;
  }
  auto scalars = llvm::makeIntrusiveRefCnt<View>(*base);
  scalars->element = element.element;
  scalars->offset *= element.lanes;
  for (int64_t &stride : scalars->strides)
    stride *= element.lanes;
  scalars->sizes.append(element.shape);
  scalars->strides.append(getDenseStrides(element.shape));
  return scalars;
}

template <typename Op>
Value getBaseOperand(Op op) {
  if constexpr (requires { op.getBase(); })
    return op.getBase();
  else
    return op.getMemRef();
}

// An addressing maps each lane of an access, in row-major order, to an index in
// the scalar view of its base. `getIndex` returns false for a lane that does
// not access the base.

class TransferAddressing {
public:
  TransferAddressing(Step &step, const View &base)
      : step(step), base(base), layout(step.cached([&] {
          return analyzeLayout(cast<VectorTransferOpInterface>(step.op()));
        })),
        start(step.integers(layout.indices)), mask(getMask(step, layout.mask)) {
  }

  bool getIndex(const Dims &lane, Dims &index) {
    index = start;
    bool isInBounds = true;
    for (const Dimension &dimension : layout.dimensions) {
      index[dimension.baseDim] += lane[dimension.vectorDim];
      isInBounds &= dimension.isInBounds ||
                    index[dimension.baseDim] < base.sizes[dimension.baseDim];
    }
    index.append(lane.begin() + layout.transferRank, lane.end());
    if (!mask)
      return isInBounds;
    // The mask follows the order of the base's dimensions.
    Dims maskIndex;
    for (const Dimension &dimension : layout.dimensions)
      maskIndex.push_back(lane[dimension.vectorDim]);
    maskIndex.resize(mask->rank(), 0);
    return isEnabled(step, mask, maskIndex) && isInBounds;
  }

private:
  struct Dimension {
    unsigned baseDim;
    unsigned vectorDim;
    bool isInBounds;
  };
  struct Layout {
    SmallVector<Value, 4> indices;
    Value mask;
    unsigned transferRank;
    /// The dimensions that are not broadcast, ordered by `baseDim`.
    SmallVector<Dimension, 4> dimensions;
  };

  static Layout analyzeLayout(VectorTransferOpInterface op) {
    Layout layout{op.getIndices(), op.getMask(), op.getTransferRank()};
    for (unsigned i = 0; i < layout.transferRank; ++i)
      if (auto dim =
              dyn_cast<AffineDimExpr>(op.getPermutationMap().getResult(i)))
        layout.dimensions.push_back(
            {dim.getPosition(), i, op.isDimInBounds(i)});
    std::ranges::sort(layout.dimensions, {}, &Dimension::baseDim);
    return layout;
  }

  Step &step;
  const View &base;
  const Layout &layout;
  Dims start;
  const View *mask;
};

/// Adds the lane, or for a gather or scatter an element of its offset vector,
/// to the trailing indices of the op.
template <typename Op>
class OffsetAddressing {
public:
  OffsetAddressing(Step &step, const View &base)
      : step(step), base(base), op(step.as<Op>()) {}

  bool getIndex(const Dims &lane, Dims &index) {
    if constexpr (requires { op.getMask(); })
      if (!isEnabled(step, &step.view(op.getMask()), lane))
        return false;
    if constexpr (requires { op.getOffsets(); }) {
      if (!isEnabled(step, getMask(step), lane))
        return false;
      const View &offsets = step.view(op.getIndices());
      index = step.integers(op.getOffsets());
      if (!index.empty())
        index.back() +=
            step.known(getLane(offsets, lane), offsets.element->format);
      carryIntoRows(index);
      checkAlignment(step, base, index, op.getAlignment());
    } else {
      index = getStart();
      for (auto [entry, offset] :
           llvm::zip(llvm::reverse(index), llvm::reverse(getOffset(lane))))
        entry += offset;
      // A dimension that the base lacks has size 1.
      ArrayRef<int64_t> extraDims =
          ArrayRef(lane).drop_back(std::min(lane.size(), index.size()));
      if (llvm::any_of(extraDims, [](int64_t offset) { return offset != 0; }))
        index.insert(index.begin(), extraDims.begin(), extraDims.end());
      carryIntoRows(index);
    }
    return true;
  }

private:
  /// The lowering adds the offset to an address, so an access may continue in
  /// the next row of a contiguous base. Vectorization and the folding of
  /// reshapes rely on that. A source program may do so only if its type
  /// guarantees the layout.
  void carryIntoRows(Dims &index) {
    if (index.size() < 2 || index.size() != base.rank() ||
        index.back() < base.sizes.back() || base.count() == 0 ||
        !isContiguous(base))
      return;
    auto type = dyn_cast<MemRefType>(getBaseOperand(op).getType());
    if (step.machine.level == Level::Source &&
        !(type && type.getLayout().isIdentity()))
      return;
    for (size_t dim = index.size() - 1; dim > 0 && index[dim] >= 0; --dim) {
      index[dim - 1] = llvm::SaturatingAdd<uint64_t>(
          index[dim - 1], index[dim] / base.sizes[dim]);
      index[dim] %= base.sizes[dim];
    }
  }

  /// The indices are read for the first enabled lane.
  const Dims &getStart() {
    if (start)
      return *start;
    if constexpr (requires { op.getAffineMap(); })
      start = applyMap(step, op.getAffineMap(), op.getMapOperands());
    else
      start = step.integers(op.getIndices());
    start->resize(base.rank(), 0);
    if constexpr (requires { op.getAlignment(); })
      checkAlignment(step, base, *start, op.getAlignment());
    return *start;
  }

  /// An expanding or compressing op packs the enabled lanes of each row.
  ArrayRef<int64_t> getOffset(ArrayRef<int64_t> lane) {
    if constexpr (!llvm::is_one_of<Op, vector::ExpandLoadOp,
                                   vector::CompressStoreOp>::value)
      return lane;
    bool continuesRow = !packedOffset.empty() &&
                        ArrayRef(packedOffset).drop_back() == lane.drop_back();
    int64_t column = continuesRow ? packedOffset.back() + 1 : 0;
    packedOffset.assign(lane);
    packedOffset.back() = column;
    return packedOffset;
  }

  Step &step;
  const View &base;
  Op op;
  std::optional<Dims> start;
  Dims packedOffset;
};

template <typename Op>
using Addressing = std::conditional_t<
    llvm::is_one_of<Op, vector::TransferReadOp, vector::TransferWriteOp>::value,
    TransferAddressing, OffsetAddressing<Op>>;

template <typename Op>
void runVectorLoad(Step &step) {
  auto op = step.as<Op>();
  ViewRef base =
      getScalarView(step, step[getBaseOperand(op)].view, step.resultType());
  Addressing<Op> addressing(step, *base);
  Dims index;
  fillResult(step, [&](const Dims &lane) -> Cell {
    if (addressing.getIndex(lane, index))
      return step.memory.load(*base, index).cell;
    if constexpr (requires { op.getPassThru(); }) {
      return getLane(step.view(op.getPassThru()), lane);
    } else if constexpr (requires { op.getPadding(); }) {
      const Datum &padding = step[op.getPadding()];
      if (!padding.view)
        return padding.cell;
      return getLane(*padding.view,
                     ArrayRef(lane).take_back(padding.view->rank()));
    } else {
      return {};
    }
  });
}

template <typename Op>
void runVectorStore(Step &step) {
  auto op = step.as<Op>();
  ViewRef destination = step.destination(getBaseOperand(op));
  const View &vector = step.view(op.getValueToStore());
  ViewRef base = getScalarView(
      step, destination,
      step.machine.program.semantics.types.get(op.getValueToStore().getType()));
  Addressing<Op> addressing(step, *base);
  Dims index;
  if (step.memory.spend(vector.count()))
    forEachIndex(vector.sizes, [&](const Dims &lane) {
      if (addressing.getIndex(lane, index))
        step.memory.store(*base, index, getLane(vector, lane));
    });
  step.yieldDestination(std::move(destination));
}

void runTypeCast(Step &step) {
  const TypeInfo &type = step.resultType();
  auto result = llvm::makeIntrusiveRefCnt<View>(*step.operand(0).view);
  int64_t cellOffset = result->offset * result->element->lanes;
  if (!isContiguous(*result) || cellOffset % type.element->lanes != 0)
    return step.fail(Fault::Unsupported,
                     "the op is not modelled on this layout");
  result->element = type.element;
  result->offset = cellOffset / type.element->lanes;
  result->sizes = type.shape;
  result->strides = getDenseStrides(type.shape);
  step.set(std::move(result));
}

} // namespace

void defineVectorAccesses(Semantics &semantics) {
  using namespace vector;
  semantics.define("vector.transfer_read", runVectorLoad<TransferReadOp>);
  semantics.define("vector.transfer_write", runVectorStore<TransferWriteOp>);
  semantics.define("vector.gather", runVectorLoad<GatherOp>);
  semantics.define("vector.scatter", runVectorStore<ScatterOp>);
  semantics.define("vector.load", runVectorLoad<LoadOp>);
  semantics.define("vector.store", runVectorStore<StoreOp>);
  semantics.define("vector.maskedload", runVectorLoad<MaskedLoadOp>);
  semantics.define("vector.maskedstore", runVectorStore<MaskedStoreOp>);
  semantics.define("vector.expandload", runVectorLoad<ExpandLoadOp>);
  semantics.define("vector.compressstore", runVectorStore<CompressStoreOp>);
  semantics.define("vector.type_cast", runTypeCast);
  semantics.define("affine.vector_load",
                   runVectorLoad<affine::AffineVectorLoadOp>);
  semantics.define("affine.vector_store",
                   runVectorStore<affine::AffineVectorStoreOp>);
}

} // namespace bufsmith
