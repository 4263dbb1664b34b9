// Ops that change a tensor's rank.

#include "generators/ops/Views.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace bufsmith {
namespace {

constexpr size_t kMaxRank = 4;

/// Returns two sizes whose product is `size`.
Dims drawFactors(ProgramBuilder &b, int64_t size) {
  int64_t first = b.random.range(1, std::max<int64_t>(size, 2));
  while (size % first != 0)
    --first;
  return {first, size / first};
}

void buildCollapseShape(ProgramBuilder &b) {
  const Shaped &source = b.anyTensor();
  if (std::optional<Reassociation> reassociation = drawCollapse(b, source))
    b.addAlias(b.create<tensor::CollapseShapeOp>(
                   source.type().clone(reassociation->typeShape), source.value,
                   reassociation->groups),
               reassociation->shape, source);
}

void buildExpandShape(ProgramBuilder &b) { expandShape(b, b.anyTensor()); }

void buildReshape(ProgramBuilder &b) {
  const Shaped &source = b.anyTensor();
  if (!b.constraints.allows(Construct::DefaultMemorySpace))
    return;
  Dims shape =
      b.chance(30) ? Dims{source.count()} : drawFactors(b, source.count());
  Values sizes;
  for (int64_t size : shape)
    sizes.push_back(b.index(size));
  Value shapeTensor = b.create<tensor::FromElementsOp>(sizes);
  // The shape operand is an ordinary tensor, so it may be written.
  if (b.chance(40))
    b.update(b.addFresh(shapeTensor, std::ssize(shape)));
  b.addAlias(b.create<tensor::ReshapeOp>(source.type().clone(b.hide(shape)),
                                         source.value, shapeTensor),
             shape, source);
}

/// Casts a tensor to an unranked type, optionally passes it through
/// `arith.select` or `scf.if`, and casts it back.
void buildUnrankedCast(ProgramBuilder &b) {
  const Shaped &source = b.readableTensor();
  Type type = UnrankedTensorType::get(source.element());
  Value value = b.castTo(source, type);
  if (b.chance(50)) {
    Value other = b.castTo(b.tensorOf(source.shape, source.element()), type);
    Value condition = b.condition();
    if (b.chance(50)) {
      value = b.create<arith::SelectOp>(condition, value, other);
    } else {
      auto branch = b.create<scf::IfOp>(type, condition, true);
      for (auto [arm, yielded] :
           {std::pair{branch.getThenBodyBuilder(), value},
            std::pair{branch.getElseBodyBuilder(), other}})
        scf::YieldOp::create(arm, b.location(), yielded);
      value = branch.getResult(0);
    }
  }
  if (b.chance(50))
    b.addScalar(b.create<tensor::RankOp>(value));
  if (b.chance(30))
    b.update(source);
  b.addAlias(b.create<tensor::CastOp>(source.type().clone(b.hide(source.shape)),
                                      value),
             source.shape, source);
}

} // namespace

const Shaped *expandShape(ProgramBuilder &b, const Shaped &source) {
  std::optional<Reassociation> reassociation = drawExpansion(b, source);
  if (!reassociation)
    return nullptr;
  return &b.addAlias(b.create<tensor::ExpandShapeOp>(
                         source.type().clone(reassociation->typeShape),
                         source.value, reassociation->groups,
                         reassociation->sizes),
                     reassociation->shape, source);
}

std::optional<Reassociation> drawCollapse(ProgramBuilder &b,
                                          const Shaped &source) {
  SmallVector<ReassociationIndices> groups;
  Dims shape;
  Dims typeShape;
  bool toScalar =
      source.type().hasStaticShape() && source.count() == 1 && b.chance(50);
  for (size_t dim = 0; dim < source.rank() && !toScalar; ++dim) {
    if (dim == 0 || b.chance(30)) {
      groups.emplace_back();
      shape.push_back(1);
      typeShape.push_back(1);
    }
    groups.back().push_back(static_cast<int64_t>(dim));
    shape.back() *= source.shape[dim];
    typeShape.back() = source.type().isDynamicDim(dim) ||
                               ShapedType::isDynamic(typeShape.back())
                           ? ShapedType::kDynamic
                           : shape.back();
  }
  if (shape.size() == source.rank())
    return std::nullopt;
  return Reassociation{groups, shape, typeShape};
}

std::optional<Reassociation> drawExpansion(ProgramBuilder &b,
                                           const Shaped &source) {
  if (source.rank() >= kMaxRank)
    return std::nullopt;
  SmallVector<ReassociationIndices> groups;
  Dims shape;
  Dims typeShape;
  size_t splitDim = b.random.below(std::max<size_t>(source.rank(), 1));
  for (auto [dim, size] : llvm::enumerate(source.shape)) {
    Dims parts = dim == splitDim ? drawFactors(b, size) : Dims{size};
    size_t dynamicPart = b.random.below(parts.size());
    groups.emplace_back();
    for (auto [index, part] : llvm::enumerate(parts)) {
      groups.back().push_back(std::ssize(shape));
      shape.push_back(part);
      bool isDynamic = source.type().isDynamicDim(dim) &&
                       (index == dynamicPart || b.chance(30));
      typeShape.push_back(isDynamic ? ShapedType::kDynamic : part);
    }
  }
  if (source.rank() == 0)
    shape = typeShape = {1};
  SmallVector<OpFoldResult> sizes;
  for (auto [size, typeSize] : llvm::zip(shape, typeShape))
    sizes.push_back(ShapedType::isDynamic(typeSize)
                        ? OpFoldResult(b.index(size))
                        : b.ir.getIndexAttr(size));
  return Reassociation{groups, shape, typeShape, sizes};
}

void addReshapeOps(OpTable &table) {
  using enum Family;
  table.insert(table.end(),
               {{"tensor.collapse_shape", Reshapes, 10, buildCollapseShape},
                {"tensor.expand_shape", Reshapes, 10, buildExpandShape},
                {"tensor.reshape", Reshapes, 4, buildReshape},
                {"tensor.rank", Reshapes, 2, buildUnrankedCast}});
}

} // namespace bufsmith
