// Unstructured control flow. Values defined before it stay live across it.

#include "generators/ProgramBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace bufsmith {
namespace {

using Scope = ProgramBuilder::Scope;

constexpr int64_t kMaxTrips = 3;

bool mayAddBlocks(ProgramBuilder &b, int64_t tripCount = 1) {
  return b.canNest(tripCount) && isa<func::FuncOp, scf::ExecuteRegionOp>(
                                     b.ir.getInsertionBlock()->getParentOp());
}

Block *addBlock(ProgramBuilder &b, TypeRange types = {}) {
  Block &block = b.ir.getInsertionBlock()->getParent()->emplaceBlock();
  for (Type type : types)
    block.addArgument(type, b.location());
  return &block;
}

/// Returns a new block that has arguments for `argumentSpecs`, contains random
/// ops, and branches to `join` with values for `specs`.
Block *buildArm(ProgramBuilder &b, Block *join, const ValueSpecs &specs,
                const ValueSpecs &argumentSpecs = {}) {
  Block *block = addBlock(b, getTypes(argumentSpecs));
  Scope arm(b, block);
  b.adoptAll(block->getArguments(), argumentSpecs);
  b.statements(b.regionSize());
  Values values = b.valuesFor(specs, arm);
  cf::BranchOp::create(b.ir, b.location(), join, values);
  return block;
}

/// Moves `join` to the end of its region, and moves the insertion point into
/// it.
void continueInBlock(ProgramBuilder &b, Block *join, const ValueSpecs &specs) {
  Region::BlockListType &blocks = join->getParent()->getBlocks();
  blocks.splice(blocks.end(), blocks, join);
  b.ir.setInsertionPointToEnd(join);
  b.adoptAll(join->getArguments(), specs);
}

ValueSpecs drawJoinSpecs(ProgramBuilder &b) {
  return b.chance(80) ? b.drawSlots() : ValueSpecs();
}

Values getValuesInBlock(ProgramBuilder &b, const ValueSpecs &specs) {
  return llvm::map_to_vector<4>(
      specs, [&](const ValueSpec &spec) { return b.valueFor(spec); });
}

void buildBranch(ProgramBuilder &b) {
  if (!mayAddBlocks(b))
    return;
  ValueSpecs specs = drawJoinSpecs(b);
  Values values = getValuesInBlock(b, specs);
  Block *join = addBlock(b, getTypes(specs));
  if (b.chance(25))
    buildArm(b, join, specs);
  b.create<cf::BranchOp>(join, values);
  continueInBlock(b, join, specs);
}

/// Either edge may skip its arm, so both may have the same successor.
void buildDiamond(ProgramBuilder &b) {
  if (!mayAddBlocks(b))
    return;
  ValueSpecs specs = drawJoinSpecs(b);
  Value condition = b.condition();
  Block *join = addBlock(b, getTypes(specs));
  std::array<Block *, 2> targets{join, join};
  std::array<Values, 2> values;
  for (auto [target, operands] : llvm::zip(targets, values)) {
    if (b.chance(30))
      operands = getValuesInBlock(b, specs);
    else
      target = buildArm(b, join, specs,
                        b.chance(40) ? b.drawSlots(&operands) : ValueSpecs());
  }
  b.create<cf::CondBranchOp>(condition, targets[0], values[0], targets[1],
                             values[1]);
  continueInBlock(b, join, specs);
}

/// MLIR does not bufferize tensor operands of `cf.switch`, and deallocation
/// rejects the op as it rejects loops.
void buildSwitch(ProgramBuilder &b) {
  if (!b.constraints.allows(Construct::BranchLoop) || !mayAddBlocks(b))
    return;
  ValueSpecs specs = drawJoinSpecs(b);
  Value flag =
      b.create<arith::IndexCastOp>(b.ir.getI32Type(), b.indexWithin(0, 2));
  Block *join = addBlock(b, getTypes(specs));
  std::array<Block *, 3> arms{};
  for (Block *&arm : arms)
    arm = buildArm(b, join, specs);
  b.create<cf::SwitchOp>(flag, arms[0], ValueRange(), ArrayRef<int32_t>{2, 0},
                         BlockRange(ArrayRef(arms).drop_front()),
                         SmallVector<ValueRange>(2));
  continueInBlock(b, join, specs);
}

void buildBlockLoop(ProgramBuilder &b) {
  if (!b.constraints.allows(Construct::BranchLoop) ||
      !mayAddBlocks(b, kMaxTrips))
    return;
  Values initial;
  ValueSpecs specs = b.drawSlots(&initial);
  Value tripCount = b.indexWithin(0, kMaxTrips);
  initial.push_back(b.constantIndex(0));
  Block *header = addBlock(b, ValueRange(initial).getTypes());
  b.create<cf::BranchOp>(header, initial);

  b.ir.setInsertionPointToEnd(header);
  Value counter = header->getArguments().back();
  auto arguments = b.adoptAll(header->getArguments().drop_back(), specs);
  Block *body = addBlock(b);
  {
    Scope scope(b, body, kMaxTrips);
    b.addIndex({counter, 0, kMaxTrips});
    b.statements(b.regionSize());
    Values next = b.nextIteration(specs, arguments, scope);
    next.push_back(b.create<arith::AddIOp>(counter, b.constantIndex(1)));
    cf::BranchOp::create(b.ir, b.location(), header, next);
  }
  Block *exitBlock = addBlock(b);
  b.create<cf::CondBranchOp>(
      b.create<arith::CmpIOp>(arith::CmpIPredicate::ult, counter, tripCount),
      body, exitBlock);
  continueInBlock(b, exitBlock, {});
}

} // namespace

void maybeReturnEarly(ProgramBuilder &b) {
  // There may be no other buffer with the layout of a result.
  if (!b.chance(b.policy.earlyReturns) ||
      llvm::any_of(getTypes(b.function->results), llvm::IsaPred<MemRefType>))
    return;
  Value condition = b.condition();
  Block *earlyReturnBlock = addBlock(b);
  {
    Scope arm(b, earlyReturnBlock);
    b.statements(b.regionSize());
    Values values = b.valuesFor(b.function->results, arm);
    func::ReturnOp::create(b.ir, b.location(), values);
  }
  Block *continuation = addBlock(b);
  b.create<cf::CondBranchOp>(condition, earlyReturnBlock, continuation);
  continueInBlock(b, continuation, {});
}

void addBlockOps(OpTable &table) {
  using enum Family;
  table.insert(
      table.end(),
      {{"cf.br", Blocks, 4, buildBranch, OpEntry::OnBuffers},
       {"cf.cond_br", Blocks, 12, buildDiamond, OpEntry::OnBuffers},
       {"cf.switch", Blocks, 2, buildSwitch, OpEntry::OnBuffers},
       {"cf.cond_br/loop", Blocks, 6, buildBlockLoop, OpEntry::OnBuffers}});
}

} // namespace bufsmith
