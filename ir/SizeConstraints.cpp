// Evaluates a function's sizes and indices symbolically, and collects the
// constraints of its ops.

#include "ir/SizeConstraints.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace bufsmith {
namespace {

using Exprs = SmallVector<AffineExpr, 4>;

/// Bounds the time for a large program, whose first ops must suffice.
constexpr int kMaxVisitedOps = 2000;
constexpr size_t kMaxConstraints = 200;
/// Sharing makes an expression's tree exponentially larger than its ops.
constexpr int kMaxExprNodes = 64;

/// An unknown quantity is an affine dimension. A constraint that
/// contains it is dropped. An induction variable stands for its last value.
class ConstraintCollector {
public:
  ConstraintCollector(MLIRContext *context, SymbolTableCollection &symbolTables)
      : context(context), symbolTables(symbolTables) {}

  SizeConstraints collect(func::FuncOp function) {
    for (BlockArgument argument : function.getArguments())
      addVariables(argument);
    if (!system.variables.empty())
      visitRegion(function.getBody());
    return std::move(system);
  }

private:
  void addVariables(BlockArgument argument) {
    auto addVariable = [&](std::optional<unsigned> dimension) {
      system.variables.push_back({argument.getArgNumber(), dimension});
      return getAffineSymbolExpr(system.variables.size() - 1, context);
    };
    Type type = argument.getType();
    if (type.isIntOrIndex() && !type.isInteger(1))
      exprs[argument] = {addVariable(std::nullopt)};
    if (!isa<TensorType, BaseMemRefType>(type))
      return;
    auto shaped = cast<ShapedType>(type);
    Dims shape = shaped.hasRank() ? Dims(shaped.getShape())
                                  : Dims(inferRank(argument).value_or(0),
                                         ShapedType::kDynamic);
    for (auto [dimension, size] : llvm::enumerate(shape))
      exprs[argument].push_back(ShapedType::isDynamic(size)
                                    ? addVariable(dimension)
                                    : getConstant(size));
  }

  AffineExpr getConstant(int64_t value) const {
    return getAffineConstantExpr(value, context);
  }
  /// Each result is distinct, so that two of them do not cancel.
  AffineExpr makeUnknown() { return getAffineDimExpr(unknownCount++, context); }

  AffineExpr getInteger(OpFoldResult value) {
    if (std::optional<int64_t> constant = getConstantIntValue(value))
      return getConstant(std::clamp<int64_t>(*constant, INT32_MIN, INT32_MAX));
    Exprs known = exprs.lookup(cast<Value>(value));
    return known.size() == 1 ? known.front() : makeUnknown();
  }

  template <typename Values>
  Exprs getIntegers(Values &&values) {
    return llvm::map_to_vector<4>(
        values, [&](OpFoldResult value) { return getInteger(value); });
  }

  Exprs getSizes(Value value) {
    auto type = dyn_cast<ShapedType>(value.getType());
    Exprs sizes = type ? exprs.lookup(value) : Exprs();
    if (!type || !type.hasRank())
      return sizes;
    sizes.resize(type.getRank());
    for (auto [size, staticSize] : llvm::zip(sizes, type.getShape()))
      if (ShapedType::isStatic(staticSize))
        size = getConstant(staticSize);
      else if (!size)
        size = makeUnknown();
    return sizes;
  }

  static bool isSmall(AffineExpr expr) {
    int nodeCount = 0;
    return !expr.walk([&](AffineExpr) {
                  return WalkResult(failure(++nodeCount > kMaxExprNodes));
                })
                .wasInterrupted();
  }

  void setExprs(Value value, const Exprs &newExprs) {
    if (!llvm::all_of(newExprs, isSmall))
      return;
    exprs[value] = newExprs;
    if (isa<ShapedType>(value.getType()))
      requireEqual(getSizes(value), newExprs);
  }

  void forward(ValueRange from, ValueRange to) {
    for (auto [source, target] : llvm::zip(from, to))
      setExprs(target, isa<ShapedType>(source.getType())
                           ? getSizes(source)
                           : Exprs{getInteger(source)});
  }

  /// Requires `expr >= 0`, or `expr == 0` with `isEquality`.
  void require(AffineExpr expr, bool isEquality = false) {
    if (expr.isSymbolicOrConstant() && !isa<AffineConstantExpr>(expr) &&
        system.constraints.size() < kMaxConstraints &&
        required.insert({expr, isEquality}).second)
      system.constraints.push_back({expr, isEquality});
  }

  void requireEqual(const Exprs &lhs, const Exprs &rhs) {
    for (auto [left, right] : llvm::zip(lhs, rhs))
      require(left - right, /*isEquality=*/true);
  }

  void requireInBounds(const Exprs &indices, Value container) {
    for (auto [index, size] : llvm::zip(indices, getSizes(container))) {
      require(index);
      require(size - index - 1);
    }
  }

  Exprs applyMap(AffineMap map, ArrayRef<AffineExpr> operands) {
    // Symbols in products and divisors must stay symbolic.
    if (!llvm::all_of(map.getResults(),
                      std::mem_fn(&AffineExpr::isPureAffine)) &&
        !llvm::all_of(operands, std::mem_fn(&AffineExpr::isSymbolicOrConstant)))
      return Exprs(map.getNumResults(), makeUnknown());
    return llvm::map_to_vector<4>(map.getResults(), [&](AffineExpr result) {
      return result.replaceDimsAndSymbols(
          operands.take_front(map.getNumDims()),
          operands.drop_front(map.getNumDims()));
    });
  }

  AffineExpr multiply(AffineExpr lhs, AffineExpr rhs) {
    return lhs.isSymbolicOrConstant() && rhs.isSymbolicOrConstant()
               ? lhs * rhs
               : makeUnknown();
  }

  AffineExpr computeProduct(ArrayRef<AffineExpr> factors) {
    AffineExpr product = getConstant(1);
    for (AffineExpr factor : factors)
      product = multiply(product, factor);
    return product;
  }

  void visitRegion(Region &region) {
    for (Operation &op : region.getOps()) {
      if (++visitedOpCount > kMaxVisitedOps)
        return;
      visitOp(&op);
      for (Region &nested : op.getRegions())
        visitRegion(nested);
    }
  }

  void visitOp(Operation *op) {
    if (auto dpsOp = dyn_cast<DestinationStyleOpInterface>(op))
      forward(dpsOp.getDpsInits(), op->getResults());
    if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
      visitLoop(loop);
    llvm::TypeSwitch<Operation *>(op)
        .Case([&](linalg::LinalgOp linalgOp) { visitStructuredOp(linalgOp); })
        .Case(
            [&](memref::ReinterpretCastOp cast) { visitReinterpretCast(cast); })
        .Case([&](OffsetSizeAndStrideOpInterface slice) { visitSlice(slice); })
        .Case([&](tensor::PadOp pad) { visitPad(pad); })
        .Case([&](func::CallOp call) { visitCall(call); })
        .Case([&](linalg::PackOp pack) {
          visitPacking(pack, pack.getDest(), pack.getSource(),
                       !pack.getPaddingValue());
        })
        .Case([&](linalg::UnPackOp unpack) {
          visitPacking(unpack, unpack.getSource(), unpack.getDest(),
                       /*hasFullTiles=*/false);
        })
        .Case<tensor::ExpandShapeOp, memref::ExpandShapeOp>([&](auto expand) {
          setExprs(expand, getIntegers(getMixedValues(
                               expand.getStaticOutputShape(),
                               expand.getOutputShape(), context)));
          requireEqual(getSizes(expand.getSrc()),
                       collapseSizes(expand, expand.getReassociationIndices()));
        })
        .Case<tensor::CollapseShapeOp, memref::CollapseShapeOp>(
            [&](auto collapse) {
              setExprs(collapse,
                       collapseSizes(collapse.getSrc(),
                                     collapse.getReassociationIndices()));
            })
        .Case<tensor::EmptyOp, memref::AllocOp, memref::AllocaOp,
              bufferization::AllocTensorOp>([&](auto allocation) {
          ArrayRef<int64_t> shape = allocation.getType().getShape();
          if (llvm::count_if(shape, ShapedType::isDynamic) !=
              std::ssize(allocation.getDynamicSizes()))
            return;
          setExprs(allocation,
                   getIntegers(getMixedValues(
                       shape, allocation.getDynamicSizes(), context)));
          for (AffineExpr size : getSizes(allocation))
            require(size - 1);
        })
        .Case<tensor::DimOp, memref::DimOp>([&](auto dim) {
          Exprs sizes = getSizes(dim.getSource());
          auto index = static_cast<size_t>(dim.getConstantIndex().value_or(-1));
          if (index < sizes.size())
            setExprs(dim, {sizes[index]});
        })
        .Case<tensor::ExtractOp, memref::LoadOp, vector::LoadOp,
              vector::TransferReadOp>([&](auto read) {
          requireInBounds(getIntegers(read.getIndices()), op->getOperand(0));
        })
        .Case<tensor::InsertOp, memref::StoreOp, vector::StoreOp,
              vector::TransferWriteOp>([&](auto write) {
          requireInBounds(getIntegers(write.getIndices()), op->getOperand(1));
        })
        .Case<affine::AffineLoadOp, affine::AffineStoreOp>([&](auto access) {
          requireInBounds(applyMap(access.getAffineMap(),
                                   getIntegers(access.getMapOperands())),
                          access.getMemRef());
        })
        .Case<memref::CopyOp, bufferization::MaterializeInDestinationOp>(
            [&](Operation *copy) {
              requireEqual(getSizes(copy->getOperand(0)),
                           getSizes(copy->getOperand(1)));
            })
        .Case<tensor::CastOp, memref::CastOp, bufferization::ToTensorOp,
              bufferization::ToBufferOp, arith::IndexCastOp,
              arith::IndexCastUIOp, arith::ExtSIOp, arith::ExtUIOp,
              arith::TruncIOp>([&](Operation *cast) {
          forward(cast->getOperands(), cast->getResults());
        })
        .Case([&](affine::AffineApplyOp apply) {
          setExprs(apply, applyMap(apply.getAffineMap(),
                                   getIntegers(apply.getOperands())));
        })
        .Default([&](Operation *other) { visitElementwiseOp(other); });
  }

  void visitElementwiseOp(Operation *op) {
    if (!op->hasTrait<OpTrait::Elementwise>() || op->getNumResults() != 1)
      return;
    Value result = op->getResult(0);
    if (isa<ShapedType>(result.getType())) {
      for (Value operand : op->getOperands())
        if (isa<ShapedType>(operand.getType())) {
          requireEqual(getSizes(result), getSizes(operand));
          forward(operand, result);
        }
      return;
    }
    if (op->getNumOperands() != 2 || !result.getType().isIntOrIndex())
      return;
    AffineExpr lhs = getInteger(op->getOperand(0));
    AffineExpr rhs = getInteger(op->getOperand(1));
    if (isa<arith::AddIOp>(op))
      setExprs(result, {lhs + rhs});
    else if (isa<arith::SubIOp>(op))
      setExprs(result, {lhs - rhs});
    else if (isa<arith::MulIOp>(op))
      setExprs(result, {multiply(lhs, rhs)});
    else if (isa<arith::DivSIOp, arith::DivUIOp>(op) &&
             rhs.isSymbolicOrConstant())
      setExprs(result, {lhs.floorDiv(rhs)});
  }

  void visitLoop(LoopLikeOpInterface loop) {
    if (isa<scf::ForOp, scf::ForallOp, affine::AffineForOp>(*loop)) {
      forward(loop.getInits(), SmallVector<Value>(loop.getRegionIterArgs()));
      for (auto [init, result] : llvm::zip(loop.getInits(), loop->getResults()))
        if (isa<ShapedType>(init.getType()))
          forward(init, result);
      // An integer changes from one iteration to the next.
      for (Value argument : loop.getRegionIterArgs())
        if (!isa<ShapedType>(argument.getType()))
          exprs.erase(argument);
    }
    auto addInductionVariable = [&](Value variable, AffineExpr lower,
                                    AffineExpr upper, AffineExpr step) {
      require(upper - lower - 1);
      require(step - 1);
      if (step.isSymbolicOrConstant())
        setExprs(variable,
                 {lower + multiply((upper - lower - 1).floorDiv(step), step)});
    };
    if (auto affineLoop = dyn_cast<affine::AffineForOp>(*loop))
      return addInductionVariable(
          affineLoop.getInductionVar(),
          applyMap(affineLoop.getLowerBoundMap(),
                   getIntegers(affineLoop.getLowerBoundOperands()))
              .front(),
          applyMap(affineLoop.getUpperBoundMap(),
                   getIntegers(affineLoop.getUpperBoundOperands()))
              .front(),
          getConstant(affineLoop.getStepAsInt()));
    auto variables = loop.getLoopInductionVars();
    auto lowerBounds = loop.getLoopLowerBounds();
    auto upperBounds = loop.getLoopUpperBounds();
    auto steps = loop.getLoopSteps();
    if (variables && lowerBounds && upperBounds && steps)
      for (auto [variable, lower, upper, step] :
           llvm::zip(*variables, *lowerBounds, *upperBounds, *steps))
        addInductionVariable(variable, getInteger(lower), getInteger(upper),
                             getInteger(step));
  }

  void visitStructuredOp(linalg::LinalgOp op) {
    SmallVector<AffineMap> maps = op.getIndexingMapsArray();
    Exprs lastPoint(op.getNumLoops());
    for (auto [map, operand] : llvm::zip(maps, op->getOperands()))
      for (auto [result, size] : llvm::zip(map.getResults(), getSizes(operand)))
        if (auto loop = dyn_cast<AffineDimExpr>(result)) {
          AffineExpr &last = lastPoint[loop.getPosition()];
          if (last && last.isSymbolicOrConstant())
            require(last + 1 - size, /*isEquality=*/true);
          else
            last = size - 1;
        }
    if (llvm::is_contained(lastPoint, nullptr))
      return;
    for (auto [map, operand] : llvm::zip(maps, op->getOperands()))
      if (!map.isProjectedPermutation() && map.getNumSymbols() == 0)
        requireInBounds(applyMap(map, lastPoint), operand);
  }

  /// Returns the last index of the slice `op` in each dimension.
  Exprs getLastIndices(OffsetSizeAndStrideOpInterface op) {
    Exprs indices;
    for (auto [size, stride] : llvm::zip(getIntegers(op.getMixedSizes()),
                                         getIntegers(op.getMixedStrides()))) {
      require(size - 1);
      require(stride - 1);
      indices.push_back(multiply(size - 1, stride));
    }
    return indices;
  }

  void visitSlice(OffsetSizeAndStrideOpInterface op) {
    bool inserts =
        isa<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(*op);
    if (!inserts && !isa<tensor::ExtractSliceOp, memref::SubViewOp>(*op))
      return;
    Exprs indices = getLastIndices(op);
    for (auto [index, offset] :
         llvm::zip(indices, getIntegers(op.getMixedOffsets())))
      index = index + offset;
    requireInBounds(indices, op->getOperand(inserts ? 1 : 0));
    // A rank reduction drops only static dimensions.
    Value slice = inserts ? op->getOperand(0) : op->getResult(0);
    ArrayRef<int64_t> shape = cast<ShapedType>(slice.getType()).getShape();
    if (llvm::count_if(shape, ShapedType::isDynamic) !=
        std::ssize(op.getSizes()))
      return;
    Exprs sizes = getIntegers(getMixedValues(shape, op.getSizes(), context));
    if (inserts)
      requireEqual(getSizes(slice), sizes);
    else
      setExprs(slice, sizes);
  }

  void visitReinterpretCast(memref::ReinterpretCastOp op) {
    AffineExpr lastPosition = getInteger(op.getMixedOffsets().front());
    for (AffineExpr index : getLastIndices(op))
      lastPosition = lastPosition + index;
    require(computeProduct(getSizes(op.getSource())) - lastPosition - 1);
    setExprs(op, getIntegers(op.getMixedSizes()));
  }

  void visitPad(tensor::PadOp op) {
    Exprs sizes = getSizes(op.getSource());
    for (auto [size, low, high] :
         llvm::zip(sizes, getIntegers(op.getMixedLowPad()),
                   getIntegers(op.getMixedHighPad()))) {
      require(low);
      require(high);
      size = size + low + high;
    }
    setExprs(op, sizes);
  }

  template <typename Op>
  void visitPacking(Op op, Value packed, Value unpacked, bool hasFullTiles) {
    Exprs sizes = getSizes(unpacked);
    Exprs tiles = getIntegers(op.getMixedTiles());
    for (auto [tile, dimension] : llvm::zip(tiles, op.getInnerDimsPos())) {
      if (!tile.isSymbolicOrConstant())
        return;
      require(tile - 1);
      if (hasFullTiles)
        require(sizes[dimension] % tile, /*isEquality=*/true);
      sizes[dimension] = sizes[dimension].ceilDiv(tile);
    }
    Exprs packedSizes = sizes;
    for (auto [size, dimension] : llvm::zip(packedSizes, op.getOuterDimsPerm()))
      size = sizes[dimension];
    packedSizes.append(tiles);
    requireEqual(getSizes(packed), packedSizes);
  }

  Exprs collapseSizes(Value expanded, ArrayRef<ReassociationIndices> groups) {
    Exprs sizes = getSizes(expanded);
    return llvm::map_to_vector<4>(
        groups, [&](const ReassociationIndices &group) {
          return computeProduct(
              ArrayRef(sizes).slice(group.front(), group.size()));
        });
  }

  void visitCall(func::CallOp call) {
    auto callee = symbolTables.lookupNearestSymbolFrom<func::FuncOp>(
        call, call.getCalleeAttr());
    if (callee.isExternal() || !activeCallees.insert(callee).second)
      return;
    forward(call.getOperands(), callee.getArguments());
    visitRegion(callee.getBody());
    if (callee.getBody().hasOneBlock())
      forward(callee.front().back().getOperands(), call.getResults());
    activeCallees.erase(callee);
  }

  MLIRContext *context;
  SymbolTableCollection &symbolTables;
  SizeConstraints system;
  /// The sizes of each shaped value, and the value of each integer.
  DenseMap<Value, Exprs> exprs;
  DenseSet<std::pair<AffineExpr, unsigned>> required;
  SmallPtrSet<Operation *, 4> activeCallees;
  unsigned unknownCount = 0;
  int visitedOpCount = 0;
};

} // namespace

std::optional<int64_t> inferRank(Value argument) {
  for (Operation *user : argument.getUsers()) {
    if (isa<memref::ReinterpretCastOp>(user))
      return 1;
    if (isa<tensor::CastOp, memref::CastOp>(user))
      if (auto type = cast<ShapedType>(user->getResult(0).getType());
          type.hasRank())
        return type.getRank();
  }
  return std::nullopt;
}

SizeConstraints collectSizeConstraints(func::FuncOp function,
                                       SymbolTableCollection &symbolTables) {
  return ConstraintCollector(function.getContext(), symbolTables)
      .collect(function);
}

} // namespace bufsmith
