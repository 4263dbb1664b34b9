#include "interpreter/DataDependence.h"

#include "interpreter/dialects/ExternalCalls.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace bufsmith {
namespace {

Type getScalarType(Type type) {
  while (auto shaped = dyn_cast<ShapedType>(type))
    type = shaped.getElementType();
  return type;
}

/// Returns true if the value of `use` may select a path or an address.
bool isControlUse(OpOperand &use) {
  Operation *user = use.getOwner();
  Type type = use.get().getType();
  Type scalarType = getScalarType(type);
  if (!scalarType.isIntOrIndex())
    return false;
  bool isFirstOperand = use.getOperandNumber() == 0;
  if (isa<tensor::GatherOp, tensor::ScatterOp, tensor::ReshapeOp,
          memref::ReshapeOp, vector::GatherOp, vector::ScatterOp>(user))
    return !isFirstOperand;
  if (isa<TensorType, BaseMemRefType>(type) ||
      (isa<VectorType>(type) && !scalarType.isInteger(1)))
    return false;
  if (auto select = dyn_cast<arith::SelectOp>(user))
    return isFirstOperand && isa<TensorType, BaseMemRefType>(select.getType());
  if (isa<memref::StoreOp, tensor::InsertOp>(user))
    return !isFirstOperand;
  if (isa<scf::ConditionOp>(user))
    return isFirstOperand;
  return !user->hasTrait<OpTrait::Elementwise>() &&
         !user->hasTrait<OpTrait::ReturnLike>() &&
         !isa<linalg::LinalgOp, func::CallOp, vector::PrintOp>(user);
}

/// Returns true if `user` may mask values, and no digest of a linalg op's
/// operands covers its operands.
bool isUncheckedMaskingUse(Operation *user) {
  if (auto call = dyn_cast<func::CallOp>(user)) {
    auto callee = SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
        call, call.getCalleeAttr());
    return callee.isExternal() &&
           classifyDeclaration(callee) == RuntimeFunction::VerifyMemref;
  }
  if (!mayMaskValues(user))
    return isa<vector::ReductionOp, vector::MultiDimReductionOp>(user);
  return !isa<linalg::LinalgOp>(user->getParentOp()) ||
         llvm::any_of(*user->getBlock(), [](Operation &op) {
           return op.getNumRegions() > 0 ||
                  llvm::any_of(op.getOperandTypes(), llvm::IsaPred<ShapedType>);
         });
}

/// Propagates a taint along uses. Across regions, calls and memory, it reaches
/// every value that has the same scalar type.
class TaintAnalysis {
public:
  explicit TaintAnalysis(Program &program) : program(program) {}

  bool reachesControlUse(DestinationStyleOpInterface source) {
    for (Value output : source.getDpsInits())
      taintOutputs(source, getScalarType(output.getType()));
    // NOLINTNEXTLINE(modernize-loop-convert): the loop appends to `tainted`.
    for (size_t index = 0; index < tainted.size(); ++index)
      for (OpOperand &use : tainted[index].getUses()) {
        if (isControlUse(use) || isUncheckedMaskingUse(use.getOwner()))
          return true;
        propagate(use.getOwner(), getScalarType(use.get().getType()));
      }
    return false;
  }

private:
  void taintValues(ValueRange values, Type scalarType) {
    for (Value value : values)
      if (getScalarType(value.getType()) == scalarType)
        tainted.insert(value);
  }

  void taintArguments(Operation *op, Type scalarType) {
    for (Region &region : op->getRegions())
      for (Block &block : region)
        taintValues(block.getArguments(), scalarType);
  }

  void taintMemory(Type scalarType) {
    if (!taintedMemoryTypes.insert(scalarType).second)
      return;
    program.module->walk([&](Operation *op) {
      for (Value operand : op->getOperands())
        if (isa<BaseMemRefType>(operand.getType()))
          taintValues(operand, scalarType);
      if (isa<ml_program::GlobalLoadOp>(op))
        taintValues(op->getResults(), scalarType);
    });
  }

  void taintOutputs(Operation *op, Type scalarType) {
    taintValues(op->getResults(), scalarType);
    if (isa<ml_program::GlobalStoreOp>(op) ||
        llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>))
      taintMemory(scalarType);
  }

  void propagate(Operation *user, Type scalarType) {
    if (isa<tensor::DimOp, tensor::RankOp, memref::DimOp, memref::RankOp,
            memref::ExtractStridedMetadataOp>(user))
      return;
    taintOutputs(user, scalarType);
    taintArguments(user, scalarType);
    Operation *parent = user->getParentOp();
    if (auto call = dyn_cast<func::CallOp>(user)) {
      Operation *callee = program.symbolTables.lookupNearestSymbolFrom(
          call, call.getCalleeAttr());
      taintArguments(callee, scalarType);
      if (callee->getRegion(0).empty())
        tainted.insert_range(call.getResults());
    } else if (isa<func::ReturnOp>(user)) {
      program.module->walk([&](func::CallOp caller) {
        if (caller.getCallee() == SymbolTable::getSymbolName(parent))
          taintValues(caller.getResults(), scalarType);
      });
    } else if (isa<scf::InParallelOp>(parent)) {
      taintOutputs(parent->getParentOp(), scalarType);
    } else if (user->hasTrait<OpTrait::IsTerminator>()) {
      taintOutputs(parent, scalarType);
      taintArguments(parent, scalarType);
    } else if (user->getNumRegions() == 0) {
      tainted.insert_range(user->getResults());
    }
  }

  Program &program;
  SetVector<Value> tainted;
  DenseSet<Type> taintedMemoryTypes;
};

} // namespace

bool mayMaskValues(Operation *op) {
  return op->hasTrait<OpTrait::Elementwise>() &&
         !isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, arith::NegFOp,
              arith::ExtFOp, arith::AddIOp, arith::SubIOp, arith::MulIOp,
              arith::ExtSIOp, arith::ExtUIOp>(op);
}

bool maySteerControlFlow(Program &program, Operation *op) {
  return TaintAnalysis(program).reachesControlUse(
      cast<DestinationStyleOpInterface>(op));
}

} // namespace bufsmith
