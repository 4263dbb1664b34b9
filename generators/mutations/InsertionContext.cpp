#include "generators/mutations/InsertionContext.h"

#include "generators/FunctionEdits.h"
#include "generators/PipelineRequirements.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace bufsmith {

/// Ops on larger tensors would make a check slow.
constexpr int64_t kMaxElements = 4096;
constexpr int64_t kMaxIndex = 16;

/// Whether the generator can build arithmetic on `type`.
static bool isGeneratedElement(Type type) {
  if (isa<ComplexType, VectorType>(type))
    return isGeneratedElement(isa<VectorType>(type)
                                  ? cast<VectorType>(type).getElementType()
                                  : cast<ComplexType>(type).getElementType());
  return type.isSignlessIntOrIndex() ||
         isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(type);
}

bool isUsableOperand(Value value, const ProgramProfile &profile) {
  std::optional<Dims> shape = profile.getShape(value);
  return shape && llvm::product_of(*shape) <= kMaxElements &&
         isGeneratedElement(
             cast<ShapedType>(value.getType()).getElementType()) &&
         !(isa<BlockArgument>(value) &&
           isa<scf::ForallOp>(value.getParentBlock()->getParentOp())) &&
         llvm::none_of(value.getUsers(),
                       llvm::IsaPred<bufferization::DeallocTensorOp>);
}

SmallVector<OpOperand *> Mutant::findSites() {
  SmallVector<OpOperand *> sites;
  for (auto function : program.module->getOps<func::FuncOp>()) {
    if (hasLongLivedToBuffer(function))
      continue;
    function.walk([&](Block *block) {
      if (isa<scf::InParallelOp, vector::MaskOp>(block->getParentOp()) ||
          profile.getExecutionCount(*block) == 0)
        return;
      for (Operation &op : *block)
        for (OpOperand &use : op.getOpOperands())
          if (isa<TensorType>(use.get().getType()) &&
              isUsableOperand(use.get(), profile))
            sites.push_back(&use);
    });
  }
  return sites;
}

/// Draws a policy with the element type, encoding and sizes of `tensor`, so
/// that new values are compatible with existing ones.
static Policy drawCompatiblePolicy(Mutant &mutant, Value tensor) {
  Policy policy =
      drawPolicy(*tensor.getContext(), mutant.constraints, mutant.random);
  auto type = cast<RankedTensorType>(tensor.getType());
  Dims shape = *mutant.profile.getShape(tensor);
  policy.elements = {type.getElementType()};
  policy.encodings = {type.getEncoding()};
  policy.observed = 100;
  llvm::erase_if(shape, [](int64_t size) { return size < 2 || size > 6; });
  if (!shape.empty())
    policy.sizes = shape;
  return policy;
}

/// Appends the values that dominate `op` to `values`, oldest first. Of a
/// region's other blocks, only the entry block is known to dominate `op`.
static void collectVisibleValues(Operation *op, SmallVector<Value> &values) {
  if (!isa<func::FuncOp>(op->getParentOp()))
    collectVisibleValues(op->getParentOp(), values);
  Block *entry = &op->getParentRegion()->front();
  for (Block *block :
       {entry == op->getBlock() ? nullptr : entry, op->getBlock()}) {
    if (!block)
      continue;
    llvm::append_range(values, block->getArguments());
    for (auto it = block->begin(); it != block->end() && &*it != op; ++it)
      llvm::append_range(values, it->getResults());
  }
}

void InsertionContext::addToScope(Value value, bool includeBuffers) {
  const ValueProfile *valueProfile = mutant.profile.lookupValue(value);
  Type type = value.getType();
  if (!valueProfile)
    return;
  if (type.isIndex() && isa<BlockArgument>(value) &&
      valueProfile->isSpecified && valueProfile->low >= 0 &&
      valueProfile->low < valueProfile->high && valueProfile->high <= kMaxIndex)
    return builder.addIndex({value, valueProfile->low, valueProfile->high});
  if (isGeneratedElement(type) && valueProfile->isSpecified)
    return builder.addScalar(value);
  if (!isUsableOperand(value, mutant.profile) ||
      (isa<MemRefType>(type) && !(includeBuffers && valueProfile->isSpecified)))
    return;

  Dims shape = *mutant.profile.getShape(value);
  Operation *op = value.getDefiningOp();
  const Shaped *source = nullptr;
  if (auto dpsOp = dyn_cast_or_null<DestinationStyleOpInterface>(op))
    source = shapedValues.lookup(
        dpsOp.getTiedOpOperand(cast<OpResult>(value))->get());
  else if (op && op->getNumOperands() > 0)
    source = shapedValues.lookup(op->getOperand(0));
  const Shaped *shaped =
      source || isa<MemRefType>(type)
          ? builder.adopt(value, {type, shape, valueProfile->isSpecified,
                                  source ? source->bases : 0})
          : &builder.addFresh(value, shape, valueProfile->isSpecified);
  shapedValues[value] = shaped;
  if (auto slice = dyn_cast_or_null<tensor::ExtractSliceOp>(op);
      slice && source)
    builder.pools().slices.push_back(
        {source,
         shaped,
         {llvm::to_vector<3>(slice.getMixedOffsets()),
          llvm::to_vector<3>(slice.getMixedSizes()),
          llvm::to_vector<3>(slice.getMixedStrides()), shape,
          Dims(slice.getType().getShape())}});
}

InsertionContext::InsertionContext(Mutant &mutant, OpOperand &site)
    : builder(*mutant.program.module, mutant.constraints, mutant.random,
              drawCompatiblePolicy(mutant, site.get())),
      mutant(mutant), site(site) {
  Operation *op = site.getOwner();
  auto function = op->getParentOfType<func::FuncOp>();
  bool isEntry = function.isPublic() && findCalls(function).empty();
  // A callee may be called from a parallel loop.
  bool isOrdered = isEntry;
  for (Operation *parent = op->getParentOp(); parent != function;
       parent = parent->getParentOp())
    isOrdered &= isa<scf::IfOp, scf::ForOp, scf::WhileOp, scf::IndexSwitchOp,
                     scf::ExecuteRegionOp>(parent);
  builder.resume(
      function, isEntry, /*pure=*/!isOrdered,
      llvm::divideCeilSigned(mutant.profile.getExecutionCount(*op->getBlock()),
                             std::ssize(mutant.program.invocations)));
  oldParameterCount = function.getNumArguments();

  SmallVector<Value> visible;
  collectVisibleValues(op, visible);
  bool includeBuffers =
      isOrdered && hasOnlyUnrestrictedBuffers(*mutant.program.module);
  for (Value value : visible)
    addToScope(value, includeBuffers);
  if (!shapedValues.contains(site.get()))
    addToScope(site.get(), false);
  operand = shapedValues.lookup(site.get());
  oldTensorCount = builder.pools().tensors.size();
  oldScalarCount = builder.pools().scalars.size();

  Block *block = op->getBlock();
  tailBlock = block->splitBlock(op);
  builder.ir.setInsertionPointToEnd(block);
}

void InsertionContext::replaceOperand(const Shaped &tensor) {
  site.set(builder.castTo(tensor, site.get().getType()));
  operand = &tensor;
}

void InsertionContext::observeUnusedValues() {
  Values unused = builder.unusedValues(oldTensorCount, oldScalarCount);
  if (unused.empty())
    return;
  auto function = cast<func::FuncOp>(builder.function->op);
  auto returnOp = dyn_cast<func::ReturnOp>(tailBlock->back());
  bool isOnlyReturn =
      returnOp && llvm::count_if(function, [](Block &block) {
                    return !block.empty() && isa<func::ReturnOp>(block.back());
                  }) == 1;
  // Appending operands to the owner of `site` would invalidate `site`.
  if (builder.function->isEntry && isOnlyReturn &&
      returnOp != site.getOwner()) {
    returnOp.getOperandsMutable().append(unused);
    updateSignature(returnOp);
    function.removeResAttrsAttr();
  } else if (operand->count() > 0) {
    Value combined = builder.combine(operand->element(), unused);
    replaceOperand(builder.addUpdate(
        builder.create<tensor::InsertOp>(combined, operand->value,
                                         builder.indicesInto(operand->shape)),
        *operand));
  }
}

void InsertionContext::passNewParameters() {
  ArrayRef<ValueSpec> added =
      ArrayRef(builder.function->parameters).drop_front(oldParameterCount);
  if (added.empty())
    return;
  // Each transitive caller appends the parameters, and forwards them to its
  // callees.
  llvm::SetVector<Operation *> worklist;
  worklist.insert(builder.function->op);
  for (size_t next = 0; next < worklist.size(); ++next) {
    auto function = cast<func::FuncOp>(worklist[next]);
    SmallVector<DictionaryAttr> attributes;
    function.getAllArgAttrs(attributes);
    attributes.resize(function.front().getNumArguments());
    function.setType(function.getFunctionType().clone(
        function.front().getArgumentTypes(), function.getResultTypes()));
    function.setAllArgAttrs(attributes);
    addInputs(mutant.program.invocations, function.getName(), added,
              mutant.types, mutant.random);
    for (func::CallOp call : findCalls(function)) {
      auto caller = call->getParentOfType<func::FuncOp>();
      if (worklist.insert(caller))
        for (const ValueSpec &spec : added)
          caller.front().addArgument(spec.type, caller.getLoc());
      call.getOperandsMutable().append(
          caller.front().getArguments().take_back(added.size()));
    }
  }
}

InsertionContext::~InsertionContext() {
  Block *last = builder.ir.getInsertionBlock();
  last->getOperations().splice(last->end(), tailBlock->getOperations());
  tailBlock->erase();
  passNewParameters();
}

} // namespace bufsmith
