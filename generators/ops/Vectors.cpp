// Vector ops that read and write tensors.

#include "generators/ProgramBuilder.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

#include <numeric>

using namespace mlir;

namespace bufsmith {
namespace {

/// Whether vector ops may access `tensor`. `i1` is excluded: a vector of `i1`
/// is packed in memory, and a buffer of `i1` is not.
bool supportsVectorAccess(const Shaped &tensor) {
  return isNumber(tensor.element()) && !tensor.element().isInteger(1) &&
         tensor.count() > 0;
}

Value drawMask(ProgramBuilder &b, VectorType type) {
  Values bounds;
  for (int64_t size : type.getShape())
    bounds.push_back(b.indexWithin(0, size));
  return b.create<vector::CreateMaskOp>(type.clone(b.ir.getI1Type()), bounds);
}

struct Transfer {
  VectorType type;
  AffineMap map;
  Values indices;
  SmallVector<bool> inBounds;
  Value mask;
  /// Whether `mask` belongs to an enclosing `vector.mask`.
  bool hasMaskOp = false;
  bool coversAll = true;

  Value getMaskOperand() const { return hasMaskOp ? Value() : mask; }
};

Transfer drawTransfer(ProgramBuilder &b, const Shaped &tensor, bool isRead) {
  Transfer transfer;
  Dims dims(tensor.rank());
  std::ranges::iota(dims, 0);
  if (b.chance(25))
    b.random.shuffle(dims);
  if (dims.size() > 1 && b.chance(35))
    dims.erase(dims.begin());
  bool usesFullSizes = b.chance(40);
  bool scalable = dims.size() == 1 && b.chance(8);

  Dims indexBounds = tensor.shape;
  Dims vectorShape;
  SmallVector<AffineExpr> results;
  for (int64_t dim : dims) {
    int64_t size = usesFullSizes ? indexBounds[dim]
                                 : b.random.range(1, indexBounds[dim] + 1);
    bool isInBounds = size <= indexBounds[dim] && !scalable;
    vectorShape.push_back(size);
    results.push_back(b.ir.getAffineDimExpr(dim));
    transfer.inBounds.push_back(isInBounds && b.chance(70));
    if (transfer.inBounds.back() || usesFullSizes)
      indexBounds[dim] -= size - 1;
  }
  bool broadcasts = isRead && !dims.empty() && !scalable && b.chance(10);
  if (broadcasts) {
    vectorShape.insert(vectorShape.begin(), 2);
    results.insert(results.begin(), b.ir.getAffineConstantExpr(0));
    transfer.inBounds.insert(transfer.inBounds.begin(), true);
  }
  transfer.indices = b.indicesInto(indexBounds);
  transfer.type =
      VectorType::get(vectorShape, tensor.element(),
                      SmallVector<bool>(vectorShape.size(), scalable));
  transfer.map = AffineMap::get(tensor.rank(), 0, results, b.ir.getContext());
  if (!dims.empty() && !broadcasts && b.chance(35)) {
    transfer.mask = drawMask(
        b, vector::inferTransferOpMaskType(transfer.type, transfer.map));
    transfer.hasMaskOp = !b.constraints.copyFree && b.chance(isRead ? 40 : 20);
  }
  transfer.coversAll =
      usesFullSizes && dims.size() == tensor.rank() && !transfer.mask;
  return transfer;
}

Value applyMask(ProgramBuilder &b, Operation *op, const Transfer &transfer) {
  if (!transfer.hasMaskOp)
    return op->getResult(0);
  return b
      .create<vector::MaskOp>(op->getResultTypes(), transfer.mask, op,
                              vector::createMaskOpRegion)
      .getResult(0);
}

void buildTransferRead(ProgramBuilder &b) {
  const Shaped &source = b.readableTensor();
  if (!supportsVectorAccess(source))
    return;
  Transfer transfer = drawTransfer(b, source, true);
  Value padding = b.scalar(source.element());
  auto op = b.create<vector::TransferReadOp>(
      transfer.type, source.value, transfer.indices,
      AffineMapAttr::get(transfer.map), padding, transfer.getMaskOperand(),
      b.ir.getBoolArrayAttr(transfer.inBounds));
  b.addScalar(applyMask(b, op, transfer));
}

const Shaped *buildTransferWrite(ProgramBuilder &b, const Shaped &destination) {
  if (!supportsVectorAccess(destination))
    return nullptr;
  Transfer transfer = drawTransfer(b, destination, false);
  Value vectorValue = b.scalar(transfer.type);
  auto op = b.create<vector::TransferWriteOp>(
      vectorValue, destination.value, transfer.indices,
      AffineMapAttr::get(transfer.map), transfer.getMaskOperand(),
      b.ir.getBoolArrayAttr(transfer.inBounds));
  return &b.addUpdate(applyMask(b, op, transfer), destination,
                      transfer.coversAll);
}

/// The operands of a gather or scatter, with distinct offsets in the last
/// dimension.
struct GatherScatterOperands {
  GatherScatterOperands(ProgramBuilder &b, const Shaped &tensor) {
    SmallVector<int32_t> positions(tensor.shape.back());
    std::ranges::iota(positions, 0);
    b.random.shuffle(positions);
    positions.resize(b.random.range(1, std::ssize(positions)));
    type = VectorType::get(std::ssize(positions), tensor.element());
    start = b.indicesInto(ArrayRef(tensor.shape).drop_back());
    start.push_back(b.index(0));
    offsets = b.constant(b.ir.getI32VectorAttr(positions));
    mask = drawMask(b, type);
    vectorValue = b.scalar(type);
  }

  VectorType type;
  Values start;
  Value offsets, mask, vectorValue;
};

void buildGather(ProgramBuilder &b) {
  const Shaped &source = b.readableTensor();
  if (!supportsVectorAccess(source) || source.rank() == 0)
    return;
  GatherScatterOperands operands(b, source);
  b.addScalar(b.create<vector::GatherOp>(operands.type, source.value,
                                         operands.start, operands.offsets,
                                         operands.mask, operands.vectorValue));
}

const Shaped *buildScatter(ProgramBuilder &b, const Shaped &destination) {
  if (!supportsVectorAccess(destination) || destination.rank() == 0)
    return nullptr;
  GatherScatterOperands operands(b, destination);
  auto op = b.create<vector::ScatterOp>(destination.type(), destination.value,
                                        operands.start, operands.offsets,
                                        operands.mask, operands.vectorValue);
  return &b.addUpdate(op.getResult(), destination);
}

} // namespace

void addVectorOps(OpTable &table) {
  using enum Family;
  table.insert(
      table.end(),
      {{"vector.transfer_read", Vectors, 12, buildTransferRead},
       {"vector.transfer_write", Vectors, 16, buildTransferWrite,
        OpEntry::CopyFree},
       {"vector.gather", Vectors, 4, buildGather},
       {"vector.scatter", Vectors, 4, buildScatter, OpEntry::CopyFree}});
}

} // namespace bufsmith
