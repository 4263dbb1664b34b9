#include "bench/planted/PlantedTarget.h"

#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"

using namespace mlir;
using namespace mlir::bufferization;

namespace bufsmith {
namespace {

using enum PlantedFaultKind;

/// An op's implementation of the interface: a table of function pointers.
using Model = BufferizableOpInterface::Concept;

/// A function pointer carries no state, so the patched methods use these
/// globals.
PlantedTarget *activeTarget = nullptr;
DenseMap<const Model *, Model> originalModels;

const Model &getOriginalModel(const Model *model) {
  return originalModels.find(model)->second;
}

/// Returns the operand that a query with these arguments is about, or null.
OpOperand *getQueriedOperand(OpOperand &use, const AnalysisState &) {
  return &use;
}
OpOperand *getQueriedOperand(OpOperand *read, OpOperand *,
                             const AnalysisState &) {
  return read;
}
OpOperand *getQueriedOperand(const auto &...) { return nullptr; }

/// If `kind` is `FaultKind`, makes the method `Query` of `model` return
/// `WrongResult` wherever the fault applies.
template <auto Query, PlantedFaultKind FaultKind, bool WrongResult>
void patchQuery(Model &model, PlantedFaultKind kind) {
  if (kind != FaultKind)
    return;
  using Signature = std::remove_reference_t<decltype(model.*Query)>;
  model.*Query = []<typename... Rest>(
                     bool (*)(const Model *, Operation *, Rest...)) {
    return +[](const Model *self, Operation *op, Rest... rest) {
      bool correctResult = (getOriginalModel(self).*Query)(self, op, rest...);
      OpOperand *use = getQueriedOperand(rest...);
      return correctResult != WrongResult &&
                     activeTarget->tryInject(FaultKind,
                                             use ? use->getOwner() : op, use)
                 ? WrongResult
                 : correctResult;
    };
  }(Signature());
}

/// Adds `alias`, an alias of `use`, to `list`, unless the fault hides it.
template <typename Alias>
void addAlias(AliasList<Alias> &list, Alias alias, OpOperand &use) {
  if (activeTarget->tryInject(NoAlias, use.getOwner(), &use))
    return;
  if (activeTarget->tryInject(Equivalent, use.getOwner(), &use))
    alias.relation = BufferRelation::Equivalent;
  list.addAlias(alias);
}

void patchAliases(Model &model) {
  model.getAliasingValues = [](const Model *self, Operation *op, OpOperand &use,
                               const AnalysisState &state) {
    AliasingValueList list;
    for (auto alias :
         getOriginalModel(self).getAliasingValues(self, op, use, state))
      addAlias(list, alias, use);
    return list;
  };
  model.getAliasingOpOperands = [](const Model *self, Operation *op,
                                   Value value, const AnalysisState &state) {
    AliasingOpOperandList list;
    for (auto alias :
         getOriginalModel(self).getAliasingOpOperands(self, op, value, state))
      addAlias(list, alias, *alias.opOperand);
    return list;
  };
}

void patchModel(Model &model, PlantedFaultKind kind) {
  constexpr auto kElementwise = &Model::bufferizesToElementwiseAccess;
  patchQuery<&Model::bufferizesToMemoryRead, Unread, false>(model, kind);
  patchQuery<&Model::bufferizesToMemoryWrite, Unwritten, false>(model, kind);
  patchQuery<&Model::isNotConflicting, NoConflict, true>(model, kind);
  patchQuery<kElementwise, Elementwise, true>(model, kind);
  patchQuery<kElementwise, NotElementwise, false>(model, kind);
  patchQuery<&Model::isRepetitiveRegion, RunsOnce, false>(model, kind);
  patchQuery<&Model::isParallelRegion, RunsOnce, false>(model, kind);
  patchQuery<&Model::isWritable, Writable, true>(model, kind);
  patchQuery<&Model::isWritable, ReadOnly, false>(model, kind);
  if (kind == NoAlias || kind == Equivalent)
    patchAliases(model);
  if (kind == InBufferize)
    model.bufferize =
        [](const Model *self, Operation *op, RewriterBase &rewriter,
           const BufferizationOptions &options, BufferizationState &state) {
          activeTarget->tryInject(InBufferize, op);
          return getOriginalModel(self).bufferize(self, op, rewriter, options,
                                                  state);
        };
}

} // namespace

ArrayRef<PlantedFault> getPlantedFaults() {
  static const std::vector<PlantedFault> faults = [] {
    std::vector<PlantedFault> all = getAnalysisFaults();
    llvm::append_range(all, getRewriteFaults());
    llvm::append_range(all, getHeldOutFaults());
    return all;
  }();
  return faults;
}

PlantedTarget::PlantedTarget(MLIRContext &context, const PlantedFault &fault)
    : fault(fault), linked(makeLinkedTarget(context)) {
  activeTarget = this;
  for (RegisteredOperationName name : context.getRegisteredOperations())
    if (Model *model = name.getInterface<BufferizableOpInterface>()) {
      originalModels[model] = *model;
      patchModel(*model, fault.kind);
    }
}

PlantedTarget::~PlantedTarget() {
  for (auto [model, unpatched] : originalModels)
    *const_cast<Model *>(model) = unpatched;
  originalModels.clear();
  activeTarget = nullptr;
}

bool PlantedTarget::tryInject(PlantedFaultKind kind, Operation *op,
                              OpOperand *use) {
  if (!isEnabled || kind != fault.kind || !fault.tryInject(op, use))
    return false;
  ++*injectionCount;
  return true;
}

llvm::Expected<Pipeline> PlantedTarget::resolvePipeline(Passes passes) {
  return linked->resolvePipeline(passes);
}

std::optional<TracedCompilation>
PlantedTarget::compileUpToRewrite(OwningOpRef<ModuleOp> module,
                                  const PassCall &pass, int32_t lastStep) {
  // The edits are no steps of the pass.
  if (pass.name == fault.pass)
    return {{compile(std::move(module), pass), {}}};
  return linked->compileUpToRewrite(std::move(module), pass, lastStep);
}

void PlantedTarget::applyEdits(PlantedFaultKind kind, ModuleOp module) {
  CompilerScope scope(fault.pass);
  // An edit may move or erase its op.
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) { ops.push_back(op); });
  for (Operation *op : ops)
    tryInject(kind, op);
}

Compilation PlantedTarget::compile(OwningOpRef<ModuleOp> module,
                                   Passes passes) {
  const PassCall *faultyPass = findPass(passes, fault.pass);
  if (!faultyPass)
    return linked->compile(std::move(module), passes);
  size_t splitIndex = faultyPass - passes.begin() + (fault.kind == AfterPass);
  Compilation prefixOutput =
      linked->compile(std::move(module), passes.take_front(splitIndex));
  if (!prefixOutput.module)
    return prefixOutput;
  applyEdits(fault.kind, *prefixOutput.module);
  return linked->compile(std::move(prefixOutput.module),
                         passes.drop_front(splitIndex));
}

} // namespace bufsmith
