#include "generators/ProgramBuilder.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace bufsmith {

constexpr int kMaxDepth = 5;
/// Limits a block's execution count, so that interpreting a program is much
/// cheaper than compiling it.
constexpr int64_t kMaxExecutions = 40;

SmallVector<Type> getTypes(ArrayRef<ValueSpec> specs) {
  return llvm::map_to_vector(specs,
                             [](const ValueSpec &spec) { return spec.type; });
}

ProgramBuilder::ProgramBuilder(ModuleOp module, const Constraints &constraints,
                               Random &random, Policy policy)
    : constraints(constraints), random(random), policy(std::move(policy)),
      module(module), ir(module.getContext()), budget(constraints.size),
      fileName(ir.getStringAttr("generated")) {}

Location ProgramBuilder::location() {
  return FileLineColLoc::get(fileName, ++lastLine, 1);
}

const OpEntry *ProgramBuilder::drawEntry(ArrayRef<int> weights) {
  if (weights.back() == 0)
    return nullptr;
  auto drawn = static_cast<int>(random.below(weights.back()));
  return &getOpTable()[llvm::upper_bound(weights, drawn) - weights.begin()];
}

void ProgramBuilder::statements(int count) {
  if (constraints.copyFree)
    return;
  int finalBudget = budget - count;
  for (int attempts = 4 * count; budget > finalBudget && attempts > 0;
       --attempts) {
    const OpEntry *entry = preferredEntry && chance(40)
                               ? &getOpTable()[*preferredEntry]
                               : drawEntry(policy.opWeights);
    if (!entry)
      return;
    if (entry->write)
      entry->write(*this, anyTensor());
    else
      entry->build(*this);
  }
}

int ProgramBuilder::regionSize() {
  return static_cast<int>(random.range(0, std::clamp(budget / 3, 1, 12)));
}

bool ProgramBuilder::canNest(int64_t trips) const {
  return budget > 0 && nestingDepth < kMaxDepth &&
         executionCount * trips <= kMaxExecutions;
}

const Shaped &ProgramBuilder::update(const Shaped &tensor) {
  for (int attempts = 0; attempts < 4; ++attempts)
    if (const OpEntry *entry = drawEntry(policy.writeWeights))
      if (const Shaped *updated = entry->write(*this, tensor))
        return *updated;
  // A tensor with no elements is its own update.
  if (tensor.count() == 0)
    return addUpdate(tensor.value, tensor);
  Value element = scalar(tensor.element());
  return addUpdate(create<tensor::InsertOp>(element, tensor.value,
                                            indicesInto(tensor.shape)),
                   tensor);
}

ProgramBuilder::Scope::Scope(ProgramBuilder &builder, Block *block,
                             int64_t trips, bool unordered)
    : builder(builder), guard(builder.ir),
      tensorCount(builder.pools().tensors.size()),
      scalarCount(builder.pools().scalars.size()),
      indexCount(builder.pools().indices.size()),
      sliceCount(builder.pools().slices.size()),
      outerBuffers(builder.pools().buffers),
      outerExecutionCount(builder.executionCount), wasPure(builder.isPure),
      outerPreferredEntry(builder.preferredEntry) {
  builder.ir.setInsertionPointToStart(block);
  builder.executionCount *= std::max<int64_t>(trips, 1);
  ++builder.nestingDepth;
  if (unordered) {
    builder.isPure = true;
    builder.pools().buffers.clear();
  }
  builder.preferredEntry.reset();
  if (builder.chance(builder.policy.focus))
    if (const OpEntry *entry = builder.drawEntry(builder.policy.opWeights))
      builder.preferredEntry = entry - getOpTable().data();
}

ProgramBuilder::Scope::~Scope() {
  ValuePools &pools = builder.pools();
  pools.tensors.resize(tensorCount);
  pools.scalars.resize(scalarCount);
  pools.indices.resize(indexCount);
  pools.slices.resize(sliceCount);
  pools.buffers = std::move(outerBuffers);
  builder.executionCount = outerExecutionCount;
  builder.isPure = wasPure;
  builder.preferredEntry = outerPreferredEntry;
  --builder.nestingDepth;
}

Values ProgramBuilder::unusedValues(size_t firstTensor, size_t firstScalar) {
  Values values;
  for (Value value : ArrayRef(pools().scalars).drop_front(firstScalar))
    if (value.use_empty() && chance(policy.observed))
      values.push_back(value);
  for (size_t i = firstTensor, end = pools().tensors.size(); i < end; ++i) {
    const Shaped &tensor = *pools().tensors[i];
    if (tensor.specified && tensor.value.use_empty() && chance(policy.observed))
      if (Value element = readElement(tensor))
        values.push_back(element);
  }
  return values;
}

Value ProgramBuilder::Scope::digest(Type type, Values inputs) {
  for (Value value : builder.unusedValues(tensorCount, scalarCount))
    if (!llvm::is_contained(inputs, value))
      inputs.push_back(value);
  return builder.combine(type, inputs);
}

FunctionState &ProgramBuilder::beginFunction() {
  callers.emplace_back(function, ir.saveInsertionPoint());
  function = &functions.emplace_back();
  function->isEntry = functions.size() == 1;
  function->isPure = isPure;
  ir.setInsertionPointToStart(module.getBody());
  auto op = func::FuncOp::create(
      ir, location(),
      function->isEntry
          ? "main"
          : "f" + std::to_string(firstFunctionNumber + functions.size() - 1),
      ir.getFunctionType({}, {}));
  if (!function->isEntry)
    op.setPrivate();
  function->op = op;
  ir.setInsertionPointToStart(op.addEntryBlock());
  ++nestingDepth;
  return *function;
}

void ProgramBuilder::resume(Operation *op, bool isEntry, bool pure,
                            int64_t executions) {
  function = &functions.emplace_back();
  function->op = op;
  function->isEntry = isEntry;
  for (Type type : op->getRegion(0).getArgumentTypes())
    function->parameters.push_back({type});
  isPure = pure;
  executionCount = executions;
  nestingDepth = 2;
  // Constants and function names continue from approximately the last ones of
  // the existing program.
  lastNumber = random.range(0, 120);
  firstFunctionNumber = module.getBody()->getOperations().size();
}

Value ProgramBuilder::parameter(const ValueSpec &spec) {
  function->parameters.push_back(spec);
  return function->op->getRegion(0).addArgument(spec.type, location());
}

Values ProgramBuilder::chooseResults(ValueSpecs &specs) {
  Values values;
  auto addResult = [&](const Shaped &shaped) {
    // Without a default memory space, a tensor in a signature has no buffer
    // type.
    bool canReturnShaped =
        shaped.isBuffer() || constraints.allows(Construct::DefaultMemorySpace);
    if (!canReturnShaped || chance(25)) {
      if (Value element = readElement(shaped)) {
        values.push_back(element);
        specs.push_back({element.getType()});
      }
      return;
    }
    ValueSpec spec = ValueSpec::of(shaped);
    if (!constraints.allows(Construct::DynamicResult) && !function->isEntry)
      spec.type = shaped.type().clone(shaped.shape);
    values.push_back(castTo(shaped, spec.type));
    specs.push_back(spec);
  };
  for (Value value : pools().scalars)
    if (value.use_empty() && chance(policy.observed)) {
      values.push_back(value);
      specs.push_back({value.getType()});
    }
  // Returning an already used tensor checks that no later write overwrote it.
  int usedTensorChance = random.pick({0, 5, 20});
  for (const Shaped *tensor : std::vector(pools().tensors))
    if (tensor->specified &&
        chance(tensor->value.use_empty() ? policy.observed : usedTensorChance))
      addResult(*tensor);
  for (const Shaped *buffer : std::vector(pools().buffers))
    if (chance(policy.observed / 2))
      addResult(*buffer);
  if (!values.empty() && chance(8)) {
    size_t duplicateIndex = random.below(values.size());
    values.push_back(Value(values[duplicateIndex]));
    specs.push_back(ValueSpec(specs[duplicateIndex]));
  }
  return values;
}

void ProgramBuilder::endFunction(const Values &results) {
  func::ReturnOp::create(ir, location(), results);
  auto op = cast<func::FuncOp>(function->op);
  op.setType(ir.getFunctionType(getTypes(function->parameters),
                                ValueRange(results).getTypes()));
  for (auto [index, spec] : llvm::enumerate(function->parameters))
    if (isa<TensorType>(spec.type) && !constraints.copyFree && chance(12))
      op.setArgAttr(index, "bufferization.writable",
                    ir.getBoolAttr(chance(25)));
  for (auto [index, spec] : llvm::enumerate(function->parameters))
    if (auto tensor = dyn_cast<RankedTensorType>(spec.type);
        tensor && !tensor.getEncoding() && !constraints.copyFree && chance(3))
      op.setArgAttr(
          index, "bufferization.buffer_layout",
          AffineMapAttr::get(ir.getMultiDimIdentityMap(tensor.getRank())));
  if (!function->isEntry)
    callees.push_back(function);
  auto [caller, insertionPoint] = callers.pop_back_val();
  function = caller;
  ir.restoreInsertionPoint(insertionPoint);
  --nestingDepth;
}

} // namespace bufsmith
