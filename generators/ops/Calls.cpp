// Function calls. A callee is generated at its first call, for that call's
// arguments.

#include "generators/ProgramBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace bufsmith {

/// Adds the results of `op` to the pools. If the pipeline may copy a returned
/// buffer, that buffer is only read immediately, before a write can distinguish
/// a copy from an alias.
static void adoptResults(ProgramBuilder &b, func::CallOp op,
                         const ValueSpecs &specs) {
  for (auto [result, spec] : llvm::zip(op.getResults(), specs)) {
    if (b.constraints.allows(Construct::ReturnedAlias) ||
        !isa<MemRefType>(spec.type))
      b.adopt(result, spec);
    else if (Value element = b.readElement({result, spec.shape}))
      b.addScalar(element);
  }
}

/// Calls `callee` with `arguments` first, and finds values for the other
/// parameters.
static void buildCall(ProgramBuilder &b, const FunctionState &callee,
                      Values arguments = {}) {
  for (const ValueSpec &spec :
       ArrayRef(callee.parameters).drop_front(arguments.size()))
    arguments.push_back(b.valueFor(spec));
  auto op = b.create<func::CallOp>(cast<func::FuncOp>(callee.op), arguments);
  adoptResults(b, op, callee.results);
}

static SmallVector<const Shaped *> addParameters(ProgramBuilder &b,
                                                 const ValueSpecs &specs) {
  Values values;
  for (const ValueSpec &spec : specs)
    values.push_back(b.parameter(spec));
  return b.adoptAll(values, specs);
}

void callNewFunction(ProgramBuilder &b, int size) {
  Values arguments;
  ValueSpecs specs;
  if (b.chance(85))
    specs = b.drawSlots(&arguments);
  if (!specs.empty() && b.chance(20)) {
    specs.push_back(ValueSpec(specs.front()));
    arguments.push_back(Value(arguments.front()));
  }
  FunctionState &callee = b.beginFunction();
  addParameters(b, specs);
  b.statements(size);
  // Unused arguments and constants may be returned too.
  Values results = b.chooseResults(callee.results);
  for (auto [result, spec] : llvm::zip(results, callee.results))
    if (isa<TensorType>(spec.type) &&
        b.constraints.allows(Construct::DynamicResult) &&
        b.chance(b.policy.unranked)) {
      spec.type = UnrankedTensorType::get(getElementTypeOrSelf(spec.type));
      result = b.create<tensor::CastOp>(spec.type, result);
    }
  maybeReturnEarly(b);
  b.endFunction(results);
  buildCall(b, callee, arguments);
}

static void callRandomFunction(ProgramBuilder &b) {
  if (!b.canNest())
    return;
  if (!b.callees.empty() && b.chance(35)) {
    const FunctionState *callee = b.random.pick(b.callees);
    if (callee->isPure || !b.isPure)
      return buildCall(b, *callee);
  }
  callNewFunction(b, b.regionSize());
}

/// Builds and calls a function that calls itself while a counter is not zero.
static void buildRecursiveCall(ProgramBuilder &b) {
  constexpr int64_t kMaxDepth = 2;
  if (!b.canNest(kMaxDepth + 1))
    return;
  Values arguments;
  ValueSpecs specs = b.drawSlots(&arguments);
  FunctionState &self = b.beginFunction();
  auto parameters = addParameters(b, specs);
  Value depth = b.parameter(
      {.type = b.ir.getIndexType(), .range = std::pair(0, kMaxDepth)});
  self.results = specs;
  auto branch =
      b.create<scf::IfOp>(getTypes(specs),
                          b.create<arith::CmpIOp>(arith::CmpIPredicate::ne,
                                                  depth, b.constantIndex(0)),
                          true);
  func::CallOp recursiveCall;
  for (Block *block : {branch.thenBlock(), branch.elseBlock()}) {
    ProgramBuilder::Scope arm(b, block, kMaxDepth + 1);
    Values values = b.nextIteration(specs, parameters, arm);
    if (block == branch.thenBlock()) {
      values.push_back(b.create<arith::SubIOp>(depth, b.constantIndex(1)));
      recursiveCall = b.create<func::CallOp>(
          cast<func::FuncOp>(self.op).getName(), getTypes(specs), values);
      adoptResults(b, recursiveCall, specs);
      b.statements(b.regionSize() / 2);
      values =
          b.chance(50) && (b.constraints.allows(Construct::ReturnedAlias) ||
                           llvm::none_of(recursiveCall.getResultTypes(),
                                         llvm::IsaPred<MemRefType>))
              ? Values(recursiveCall.getResults())
              : b.valuesFor(specs, arm);
    }
    scf::YieldOp::create(b.ir, b.location(), values);
  }
  // Parameters that were added after the recursive call was built are forwarded
  // unchanged.
  recursiveCall.getOperandsMutable().append(
      self.op->getRegion(0).getArguments().drop_front(
          recursiveCall.getNumOperands()));
  b.endFunction(branch.getResults());
  buildCall(b, self, arguments);
}

/// A function without a body cannot be run, so no input reaches the call.
static void callExternal(ProgramBuilder &b) {
  if (b.isPure || !b.canNest())
    return;
  Values arguments;
  ValueSpecs parameters = b.drawSlots(&arguments);
  // MLIR documents that an external function must not return a tensor.
  ValueSpecs results =
      llvm::filter_to_vector<4>(parameters, [](const ValueSpec &spec) {
        return !isa<TensorType>(spec.type);
      });
  auto moduleBuilder = OpBuilder::atBlockBegin(b.module.getBody());
  auto callee = func::FuncOp::create(
      moduleBuilder, b.location(),
      "external" + std::to_string(b.module.getBody()->getOperations().size()),
      moduleBuilder.getFunctionType(getTypes(parameters), getTypes(results)));
  callee.setPrivate();
  for (auto [index, spec] : llvm::enumerate(parameters))
    if (isa<TensorType>(spec.type) && b.chance(60))
      callee.setArgAttr(index, "bufferization.access",
                        moduleBuilder.getStringAttr(b.random.pick(
                            {"none", "read", "write", "read-write"})));
  Value index = b.indexWithin(0, 2);
  Value alwaysFalse = b.create<arith::CmpIOp>(arith::CmpIPredicate::ugt, index,
                                              b.constantIndex(2));
  auto branch = b.create<scf::IfOp>(alwaysFalse, /*withElseRegion=*/false);
  ProgramBuilder::Scope arm(b, branch.thenBlock());
  adoptResults(b, b.create<func::CallOp>(callee, arguments), results);
  b.statements(2);
}

void addCallOps(OpTable &table) {
  table.insert(table.end(), {{"func.call", Family::Calls, 16,
                              callRandomFunction, OpEntry::OnBuffers},
                             {"func.call/external", Family::Calls, 1,
                              callExternal, OpEntry::OnBuffers},
                             {"func.call/recursive", Family::Calls, 2,
                              buildRecursiveCall, OpEntry::OnBuffers}});
}

} // namespace bufsmith
