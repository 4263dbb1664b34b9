#include "generators/ops/Views.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace bufsmith {
namespace {

/// A view, or `std::nullopt` if the op does not apply.
using MaybeView = std::optional<Shaped>;

/// Whether `buffer` has the identity layout.
bool isDenseAtZeroOffset(const Shaped &buffer) {
  return cast<MemRefType>(buffer.type()).getLayout().isIdentity();
}

MaybeView buildSubview(ProgramBuilder &b, const Shaped &parent) {
  std::optional<SliceParameters> slice = b.drawPlace(parent);
  if (!slice || (b.constraints.needs(Workaround::AmbiguousDroppedDimension) &&
                 slice->shape.size() < parent.rank() &&
                 llvm::is_contained(slice->typeShape, 1)))
    return std::nullopt;
  MemRefType type = memref::SubViewOp::inferRankReducedResultType(
      slice->typeShape, cast<MemRefType>(parent.type()), slice->offsets,
      slice->sizes, slice->strides);
  return Shaped{b.create<memref::SubViewOp>(type, parent.value, slice->offsets,
                                            slice->sizes, slice->strides),
                slice->shape};
}

MaybeView buildCollapse(ProgramBuilder &b, const Shaped &source) {
  std::optional<Reassociation> reassociation = drawCollapse(b, source);
  if (!reassociation || !isDenseAtZeroOffset(source) ||
      (source.count() == 0 &&
       b.constraints.needs(Workaround::CollapseOfEmptyBuffer)))
    return std::nullopt;
  return Shaped{
      b.create<memref::CollapseShapeOp>(source.value, reassociation->groups),
      reassociation->shape};
}

MaybeView buildExpand(ProgramBuilder &b, const Shaped &source) {
  std::optional<Reassociation> reassociation = drawExpansion(b, source);
  if (!reassociation)
    return std::nullopt;
  return Shaped{b.create<memref::ExpandShapeOp>(
                    reassociation->typeShape, source.value,
                    reassociation->groups, reassociation->sizes),
                reassociation->shape};
}

MaybeView buildTransposedView(ProgramBuilder &b, const Shaped &source) {
  if (source.rank() < 2)
    return std::nullopt;
  auto order = llvm::to_vector(llvm::seq<unsigned>(source.rank()));
  b.random.shuffle(order);
  auto map = AffineMap::getPermutationMap(order, b.ir.getContext());
  return Shaped{
      b.create<memref::TransposeOp>(source.value, AffineMapAttr::get(map)),
      Dims(map.compose(source.shape))};
}

/// Builds a view of evenly spaced elements of the flattened buffer.
MaybeView buildReinterpret(ProgramBuilder &b, const Shaped &source) {
  if (!isDenseAtZeroOffset(source) || source.count() == 0)
    return std::nullopt;
  int64_t first = b.random.range(0, source.count() / 2);
  int64_t spacing = b.random.range(1, 2);
  int64_t count =
      b.random.range(1, 1 + ((source.count() - 1 - first) / spacing));
  OpFoldResult offset = b.staticOrDynamic(first);
  OpFoldResult size = b.staticOrDynamic(count);
  OpFoldResult stride = b.staticOrDynamic(spacing);
  auto getTypeEntry = [](OpFoldResult entry, int64_t known) {
    return isa<Value>(entry) ? ShapedType::kDynamic : known;
  };
  auto type = MemRefType::get(
      getTypeEntry(size, count), source.element(),
      StridedLayoutAttr::get(b.ir.getContext(), getTypeEntry(offset, first),
                             getTypeEntry(stride, spacing)));
  return Shaped{b.create<memref::ReinterpretCastOp>(type, source.value, offset,
                                                    ArrayRef(size),
                                                    ArrayRef(stride)),
                {count}};
}

MaybeView buildCast(ProgramBuilder &b, const Shaped &source) {
  Value value = source.value;
  Type type = b.bufferSlot(source).type;
  if (b.chance(30))
    value = b.create<memref::CastOp>(
        UnrankedMemRefType::get(source.element(), Attribute()), value);
  return Shaped{b.create<memref::CastOp>(type, value), source.shape};
}

MaybeView buildReshape(ProgramBuilder &b, const Shaped &source) {
  if (!isDenseAtZeroOffset(source))
    return std::nullopt;
  Dims shape{source.count()};
  Value sizes =
      b.create<memref::AllocOp>(MemRefType::get(1, b.ir.getIndexType()));
  Value size = b.index(source.count());
  b.create<memref::StoreOp>(size, sizes, b.constantIndex(0));
  return Shaped{b.create<memref::ReshapeOp>(source.type().clone(b.hide(shape)),
                                            source.value, sizes),
                shape};
}

/// Extracts the strided metadata of `source`, and rebuilds the buffer from it.
MaybeView buildFromMetadata(ProgramBuilder &b, const Shaped &source) {
  auto metadata = b.create<memref::ExtractStridedMetadataOp>(source.value);
  return Shaped{b.create<memref::ReinterpretCastOp>(
                    cast<MemRefType>(source.type()), metadata.getBaseBuffer(),
                    metadata.getConstifiedMixedOffset(),
                    metadata.getConstifiedMixedSizes(),
                    metadata.getConstifiedMixedStrides()),
                source.shape};
}

MaybeView buildMemorySpaceRoundTrip(ProgramBuilder &b, const Shaped &source) {
  MemRefType castBufferType =
      MemRefType::Builder(cast<MemRefType>(source.type()))
          .setMemorySpace(b.ir.getI64IntegerAttr(1));
  Value castBuffer =
      b.create<memref::MemorySpaceCastOp>(castBufferType, source.value);
  return Shaped{b.create<memref::MemorySpaceCastOp>(source.type(), castBuffer),
                source.shape};
}

MaybeView buildAssumeAlignment(ProgramBuilder &b, const Shaped &source) {
  return Shaped{b.create<memref::AssumeAlignmentOp>(source.value, 1),
                source.shape};
}

struct ViewKind {
  StringLiteral name;
  int weight;
  MaybeView (*buildView)(ProgramBuilder &, const Shaped &);
};

constexpr std::array<ViewKind, 10> kViewKinds{
    {{"memref.subview", 4, buildSubview},
     {"memref.collapse_shape", 2, buildCollapse},
     {"memref.expand_shape", 2, buildExpand},
     {"memref.transpose", 1, buildTransposedView},
     {"memref.reinterpret_cast", 1, buildReinterpret},
     {"memref.cast", 1, buildCast},
     {"memref.reshape", 1, buildReshape},
     {"memref.extract_strided_metadata", 1, buildFromMetadata},
     {"memref.memory_space_cast", 1, buildMemorySpaceRoundTrip},
     {"memref.assume_alignment", 1, buildAssumeAlignment}}};

} // namespace

Shaped drawView(ProgramBuilder &b, const Shaped &buffer) {
  const ViewKind &kind = b.random.pick(kViewKinds);
  return b.constraints.allows(kind.name)
             ? kind.buildView(b, buffer).value_or(buffer)
             : buffer;
}

void addViewOps(OpTable &table) {
  for (const ViewKind &kind : kViewKinds) {
    auto build = [&kind](ProgramBuilder &b) {
      const Shaped &source = b.anyBuffer();
      if (MaybeView view = kind.buildView(b, source))
        b.addAlias(view->value, view->shape, source);
    };
    table.push_back(
        {kind.name, Family::Buffers, kind.weight, build, OpEntry::OnBuffers});
  }
}

} // namespace bufsmith
