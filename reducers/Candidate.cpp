#include "generators/FunctionEdits.h"
#include "reducers/Rewrite.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

namespace bufsmith {

/// The maximum element count of a constant or argument that a rewrite creates.
constexpr int64_t kMaxElements = 1 << 16;

static bool isUnused(Operation *op) {
  return op->getNumResults() > 0 && op->use_empty();
}

Candidate::Candidate(CheckContext &checkContext, const TestCase &best,
                     const FirstValueMap &firstValues)
    : checkContext(checkContext) {
  program = {cast<ModuleOp>(best.module.get()->clone(mapping)),
             best.invocations, best.pipeline, nullptr, best.hasGeneratedInputs};
  for (const auto &[value, data] : firstValues)
    recordedData[mapping.lookup(value)] = &data;
  getModule().walk([&](Operation *op) {
    if (isUnused(op) && !op->hasTrait<OpTrait::ConstantLike>())
      unusedBefore.insert(op->getLoc());
    ++lastNumber;
  });
}

Dims Candidate::getSizes(Value value) const {
  const TypeInfo &type = checkContext.semantics.types.get(value.getType());
  if (!type.isShaped())
    return {};
  if (const Data *data = lookupData(value); data && matchesType(*data, type))
    return Dims(bufsmith::getSizes(*data, type));
  Dims sizes = type.shape;
  llvm::replace(sizes, ShapedType::kDynamic, int64_t{2});
  return sizes;
}

Data Candidate::makeSpecifiedData(Value value) {
  const TypeInfo &type = checkContext.semantics.types.get(value.getType());
  Dims sizes = getSizes(value);
  if (type.kind == TypeInfo::Unsupported ||
      (type.element && type.element->kind == TypeInfo::Buffer) ||
      getCheckedCount(sizes).value_or(INT64_MAX) > kMaxElements / type.lanes)
    return {};
  Data data = makeData(type, sizes, [&] {
    return type.type.isIndex() ? 0 : 1 + (++lastNumber % 100);
  });
  if (const Data *recorded = lookupData(value);
      recorded && recorded->shape == data.shape &&
      recorded->format.type == data.format.type)
    for (auto [cell, recordedCell] : llvm::zip(data.cells, recorded->cells))
      if (recordedCell.isSpecified())
        cell = recordedCell;
  return data;
}

Value Candidate::convertValue(Value value, Type type, Operation *before) {
  if (!value || value.getType() == type)
    return value;
  OpBuilder builder(before);
  if (tensor::CastOp::areCastCompatible(value.getType(), type))
    return tensor::CastOp::create(builder, before->getLoc(), type, value);
  if (memref::CastOp::areCastCompatible(value.getType(), type))
    return memref::CastOp::create(builder, before->getLoc(), type, value);
  return nullptr;
}

Value Candidate::makeConstant(Value original, Operation *before) {
  Type type = original.getType();
  Data data = makeSpecifiedData(original);
  if (!data.format.type || getElementTypeOrSelf(type) != data.format.type ||
      isa<BaseMemRefType>(type))
    return nullptr;
  auto attribute = cast<TypedAttr>(toAttribute(data));
  if (auto shaped = dyn_cast<ShapedType>(type)) {
    ShapedType staticType =
        isa<VectorType>(type) ? shaped : shaped.clone(data.shape);
    auto dense = dyn_cast<DenseElementsAttr>(attribute);
    if (dense && dense.getNumElements() != staticType.getNumElements())
      attribute =
          DenseElementsAttr::get(staticType, *dense.value_begin<Attribute>());
    else
      attribute =
          dense ? dense.reshape(staticType)
                : DenseElementsAttr::get(staticType, Attribute(attribute));
  }
  // Insert at the start of the function, outside every nested region.
  auto function = before->getParentOfType<func::FuncOp>();
  OpBuilder builder(function ? &function.front().front() : before);
  return convertValue(
      arith::ConstantOp::create(builder, before->getLoc(), attribute), type,
      before);
}

Value Candidate::makeArgument(Value original, Operation *before) {
  auto function = before->getParentOfType<func::FuncOp>();
  Data data = makeSpecifiedData(original);
  if (!function || !data.format.type)
    return nullptr;
  // Each call passes its own replacement; a recursive call forwards the new
  // argument.
  SmallVector<func::CallOp> calls = findCalls(function);
  unsigned index = function.getNumArguments();
  if (failed(function.insertArgument(index, original.getType(), {},
                                     before->getLoc())))
    return nullptr;
  Value argument = function.getArgument(index);
  for (func::CallOp call : calls) {
    Value operand =
        function->isAncestor(call) ? argument : makeReplacement(original, call);
    if (!operand)
      return nullptr;
    call.getOperandsMutable().append(operand);
  }
  for (Invocation &invocation : program.invocations)
    if (invocation.function == function.getName())
      invocation.arguments.push_back(data);
  return argument;
}

Value Candidate::makeReplacement(Value original, Operation *before) {
  // A constant tensor is never written in place, which hides most bugs.
  if (!isa<TensorType>(original.getType()))
    if (Value constant = makeConstant(original, before))
      return constant;
  return makeArgument(original, before);
}

Value Candidate::makeFreshScalar(Type type, Operation *before) {
  Block scratch;
  lastNumber += 50;
  return makeReplacement(scratch.addArgument(type, before->getLoc()), before);
}

bool Candidate::replaceOp(Operation *op, ArrayRef<Value> replacements) {
  for (auto [result, value] : llvm::zip(op->getResults(), replacements)) {
    if (!value && !result.use_empty())
      return false;
    if (value)
      result.replaceAllUsesWith(value);
  }
  if (!op->use_empty())
    return false;
  op->erase();
  return true;
}

bool Candidate::dropResult(Operation *op, unsigned index, Value replacement) {
  SmallVector<Type> types(op->getResultTypes());
  types.erase(types.begin() + index);
  OperationState state(op->getLoc(), op->getName(), op->getOperands(), types,
                       op->getAttrDictionary().getValue());
  for (Region &region : op->getRegions())
    state.addRegion()->takeBody(region);
  SmallVector<Value> values(OpBuilder(op).create(state)->getResults());
  values.insert(values.begin() + index, replacement);
  return replaceOp(op, values);
}

/// Deduplicates the constants in the entry block of each function.
static void mergeConstants(ModuleOp module) {
  for (auto function : module.getOps<func::FuncOp>()) {
    if (function.isExternal())
      continue;
    DenseMap<Attribute, Value> firstByValue;
    for (auto constant : llvm::make_early_inc_range(
             function.front().getOps<arith::ConstantOp>()))
      if (auto [entry, isNew] =
              firstByValue.try_emplace(constant.getValue(), constant);
          !isNew)
        Candidate::replaceOp(constant, entry->second);
  }
}

void Candidate::eraseDeadOps() {
  mergeConstants(getModule());
  for (bool changed = true; changed;) {
    changed = false;
    getModule().walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
      bool isRemovable =
          isa<bufferization::AllocTensorOp>(op) || wouldOpBeTriviallyDead(op);
      if (isUnused(op) && isRemovable &&
          (op->hasTrait<OpTrait::ConstantLike>() ||
           !unusedBefore.contains(op->getLoc()))) {
        op->erase();
        changed = true;
      }
    });
  }
}

} // namespace bufsmith
