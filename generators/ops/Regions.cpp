// Structured branches and loops.

#include "generators/Generator.h"
#include "generators/ops/LoopRange.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;

namespace bufsmith {
namespace {

using Scope = ProgramBuilder::Scope;

constexpr int64_t kMaxLoopTrips = 3;

/// The values that the regions of an op yield. Sometimes they yield only a
/// scalar, or nothing; in the latter case they accumulate into a buffer, so
/// that their computations are observable.
class RegionResults {
public:
  /// `takesTensors` is false for an op that One-Shot Bufferize does not
  /// support, which cannot yield tensors.
  explicit RegionResults(ProgramBuilder &b, Values *initial = nullptr,
                         bool takesTensors = true)
      : b(b) {
    if (b.chance(80) && (takesTensors || !b.pools().buffers.empty())) {
      specs = b.drawSlots(initial, takesTensors);
      return;
    }
    Type element = b.drawElement();
    if (isNumber(element) && b.chance(60)) {
      accumulator = b.privateBuffer({}, element);
      return;
    }
    specs.push_back({element});
    if (initial)
      initial->push_back(b.scalar(element));
  }

  /// Fills `region` with approximately `count` ops, or more if `specs` has no
  /// tensor or buffer.
  void fillRegion(Scope &region, int count) {
    b.statements(llvm::none_of(specs, std::mem_fn(&ValueSpec::isShaped))
                     ? count + 2
                     : count);
    if (!accumulator)
      return;
    Value old = b.create<memref::LoadOp>(accumulator);
    b.create<memref::StoreOp>(region.digest(old.getType(), {old}), accumulator);
  }

  void addResults(ValueRange results) {
    b.adoptAll(results, specs);
    if (accumulator)
      b.addScalar(b.create<memref::LoadOp>(accumulator));
  }

  ValueSpecs specs;

private:
  ProgramBuilder &b;
  Value accumulator;
};

/// Builds the first `count` regions of `op` as alternative branches.
template <typename Yield = scf::YieldOp>
void buildArms(ProgramBuilder &b, Operation *op, RegionResults &regionResults,
               size_t count) {
  for (Region &region : op->getRegions().take_front(count)) {
    region.getBlocks().clear();
    Scope arm(b, &region.emplaceBlock());
    regionResults.fillRegion(arm, b.regionSize());
    Values yielded = b.valuesFor(regionResults.specs, arm);
    Yield::create(b.ir, b.location(), yielded);
  }
  regionResults.addResults(op->getResults());
}

void buildIf(ProgramBuilder &b) {
  if (!b.canNest())
    return;
  RegionResults regionResults(b);
  auto op = b.create<scf::IfOp>(getTypes(regionResults.specs), b.condition());
  buildArms(b, op, regionResults,
            regionResults.specs.empty() && b.chance(60) ? 1 : 2);
}

void buildIndexSwitch(ProgramBuilder &b) {
  if (!b.canNest())
    return;
  RegionResults regionResults(b);
  Dims cases{0, 1, 2};
  b.random.shuffle(cases);
  cases.resize(b.random.pick({0, 1, 1, 1, 2, 2, 3}));
  auto op = b.create<scf::IndexSwitchOp>(
      getTypes(regionResults.specs), b.indexWithin(0, 2), cases, cases.size());
  buildArms(b, op, regionResults, op->getNumRegions());
}

void buildExecuteRegion(ProgramBuilder &b) {
  if (!b.canNest())
    return;
  RegionResults regionResults(b);
  auto op = b.create<scf::ExecuteRegionOp>(getTypes(regionResults.specs));
  op.setNoInline(b.chance(30) && b.constraints.allows(kNoInlineRegion));
  buildArms(b, op, regionResults, 1);
}

void buildAssuming(ProgramBuilder &b) {
  if (!b.canNest())
    return;
  RegionResults regionResults(b);
  // Unlike a constant witness, this one is not folded by `canonicalize`.
  Value index = b.indexWithin(0, 2);
  Value isInRange = b.create<arith::CmpIOp>(arith::CmpIPredicate::ule, index,
                                            b.constantIndex(2));
  Value witness = b.create<shape::CstrRequireOp>(isInRange, "in range");
  buildArms<shape::AssumingYieldOp>(
      b, b.create<shape::AssumingOp>(getTypes(regionResults.specs), witness),
      regionResults, 1);
}

void buildAllocaScope(ProgramBuilder &b) {
  if (!b.canNest())
    return;
  RegionResults regionResults(b, nullptr, /*takesTensors=*/false);
  buildArms<memref::AllocaScopeReturnOp>(
      b, b.create<memref::AllocaScopeOp>(getTypes(regionResults.specs)),
      regionResults, 1);
}

void buildAffineIf(ProgramBuilder &b) {
  if (!b.canNest())
    return;
  Value flag = b.indexWithin(0, 1);
  if (!affine::isValidDim(flag, &b.function->op->getRegion(0)))
    return;
  RegionResults regionResults(b, nullptr, /*takesTensors=*/false);
  auto isZero = IntegerSet::get(1, 0, b.ir.getAffineDimExpr(0), true);
  buildArms<affine::AffineYieldOp>(
      b,
      b.create<affine::AffineIfOp>(getTypes(regionResults.specs), isZero, flag,
                                   true),
      regionResults, 2);
}

/// Builds an `scf.if` in which each branch yields `tensor` or an update of it.
const Shaped *updateInBranches(ProgramBuilder &b, const Shaped &tensor) {
  if (!b.canNest())
    return nullptr;
  auto op = b.create<scf::IfOp>(tensor.type(), b.condition(), true);
  bool overwrites = true;
  for (Block *block : {op.thenBlock(), op.elseBlock()}) {
    Scope arm(b, block);
    const Shaped &result = b.chance(75) ? b.update(tensor) : tensor;
    overwrites &= result.specified;
    scf::YieldOp::create(b.ir, b.location(), result.value);
  }
  return &b.addUpdate(op.getResult(0), tensor, overwrites);
}

int64_t drawMinTrips(ProgramBuilder &b) { return b.chance(30) ? 0 : 2; }

template <typename Yield, typename Loop>
void buildLoopBody(ProgramBuilder &b, Loop op, const LoopRange &range,
                   RegionResults &regionResults) {
  {
    // A loop without results is created with a terminator.
    op.getBody()->clear();
    Scope body(b, op.getBody(), kMaxLoopTrips);
    range.enterBody(b, op.getInductionVar());
    auto arguments = b.adoptAll(op.getRegionIterArgs(), regionResults.specs);
    regionResults.fillRegion(body, b.regionSize());
    Values yielded = b.nextIteration(regionResults.specs, arguments, body);
    Yield::create(b.ir, b.location(), yielded);
  }
  regionResults.addResults(op.getResults());
}

void buildFor(ProgramBuilder &b) {
  if (!b.canNest(kMaxLoopTrips))
    return;
  Values initial;
  RegionResults regionResults(b, &initial);
  LoopRange range = LoopRange::drawRange(b, drawMinTrips(b), kMaxLoopTrips);
  if (b.chance(b.policy.nonNormalizedLoops / 3))
    for (Value *bound : {&range.lower, &range.upper, &range.step})
      *bound = b.create<arith::IndexCastOp>(b.ir.getI32Type(), *bound);
  buildLoopBody<scf::YieldOp>(
      b, b.create<scf::ForOp>(range.lower, range.upper, range.step, initial),
      range, regionResults);
}

void buildAffineForWithIterArgs(ProgramBuilder &b) {
  if (!b.canNest(kMaxLoopTrips))
    return;
  Values initial;
  RegionResults regionResults(b, &initial, /*takesTensors=*/false);
  int64_t trips = b.random.range(0, kMaxLoopTrips);
  buildLoopBody<affine::AffineYieldOp>(
      b, b.create<affine::AffineForOp>(0, trips, 1, initial),
      {.maxTrips = kMaxLoopTrips}, regionResults);
}

void buildWhile(ProgramBuilder &b) {
  if (!b.canNest(kMaxLoopTrips + 1))
    return;
  Values initial;
  RegionResults regionResults(b, &initial);
  ValueSpecs beforeSpecs = regionResults.specs;
  Value trips = b.indexWithin(drawMinTrips(b), kMaxLoopTrips);
  initial.push_back(b.constantIndex(0));
  // The "after" region may take the values in another order, or other values.
  ValueSpecs &afterSpecs = regionResults.specs;
  if (b.chance(b.policy.nonEquivalentYields))
    b.random.shuffle(afterSpecs);
  if (b.chance(b.policy.nonEquivalentYields / 3))
    afterSpecs = b.drawSlots();
  bool sameOrder = llvm::equal(
      beforeSpecs, afterSpecs, [](const ValueSpec &lhs, const ValueSpec &rhs) {
        return lhs.type == rhs.type && lhs.shape == rhs.shape &&
               lhs.specified == rhs.specified;
      });
  SmallVector<Type> resultTypes = getTypes(afterSpecs);
  resultTypes.push_back(b.ir.getIndexType());
  auto op = b.create<scf::WhileOp>(resultTypes, initial);

  auto buildRegion = [&](Region &region, const ValueSpecs &argumentSpecs,
                         const ValueSpecs &yieldSpecs) {
    Block &block = region.emplaceBlock();
    for (Type type : getTypes(argumentSpecs))
      block.addArgument(type, b.location());
    Value counter = block.addArgument(b.ir.getIndexType(), b.location());
    Scope body(b, &block, kMaxLoopTrips + 1);
    b.addIndex({counter, 0, kMaxLoopTrips});
    auto arguments =
        b.adoptAll(block.getArguments().drop_back(), argumentSpecs);
    regionResults.fillRegion(body, b.regionSize() / 2);
    Values yielded = sameOrder ? b.nextIteration(yieldSpecs, arguments, body)
                               : b.valuesFor(yieldSpecs, body);
    if (&region == &op.getAfter()) {
      yielded.push_back(b.create<arith::AddIOp>(counter, b.constantIndex(1)));
      scf::YieldOp::create(b.ir, b.location(), yielded);
      return;
    }
    yielded.push_back(counter);
    Value shouldContinue =
        b.create<arith::CmpIOp>(arith::CmpIPredicate::ult, counter, trips);
    scf::ConditionOp::create(b.ir, b.location(), shouldContinue, yielded);
  };
  buildRegion(op.getBefore(), beforeSpecs, afterSpecs);
  buildRegion(op.getAfter(), afterSpecs, beforeSpecs);
  regionResults.addResults(op.getResults().drop_back());
}

/// Either region may update the one tensor that the loop carries.
const Shaped *updateInWhile(ProgramBuilder &b, const Shaped &tensor) {
  if (!b.canNest(kMaxLoopTrips + 1))
    return nullptr;
  Value trips = b.indexWithin(drawMinTrips(b), kMaxLoopTrips);
  Values initial{tensor.value, b.constantIndex(0)};
  auto op = b.create<scf::WhileOp>(ValueRange(initial).getTypes(), initial);
  for (Region &region : op->getRegions()) {
    Block &block = region.emplaceBlock();
    Value carried = block.addArgument(tensor.type(), b.location());
    Value counter = block.addArgument(b.ir.getIndexType(), b.location());
    Scope body(b, &block, kMaxLoopTrips + 1);
    b.addIndex({counter, 0, kMaxLoopTrips});
    bool isAfter = &region == &op.getAfter();
    if (b.chance(isAfter ? 90 : 30))
      carried = b.update(b.addAlias(carried, tensor.shape, tensor)).value;
    if (isAfter) {
      Value next = b.create<arith::AddIOp>(counter, b.constantIndex(1));
      scf::YieldOp::create(b.ir, b.location(), Values{carried, next});
    } else {
      Value shouldContinue =
          b.create<arith::CmpIOp>(arith::CmpIPredicate::ult, counter, trips);
      scf::ConditionOp::create(b.ir, b.location(), shouldContinue,
                               Values{carried, counter});
    }
  }
  return &b.addUpdate(op.getResult(0), tensor);
}

/// A loop without iteration arguments: each iteration stores one element of a
/// new buffer.
class StoringLoop {
public:
  StoringLoop(ProgramBuilder &b, const Dims &trips)
      : b(b), trips(trips), output(b.privateBuffer(trips, b.drawElement())) {}

  /// Without `ranges`, the loop counts up from zero. `finishBody` is called
  /// with the stored value at the end of the body.
  void buildBody(Operation *loop, bool isParallel,
                 const LoopRanges &ranges = {},
                 function_ref<void(Value)> finishBody = nullptr) {
    {
      Block &block = loop->getRegion(0).front();
      Scope body(b, &block, llvm::product_of(trips), isParallel);
      Values indices;
      for (auto [dim, count] : llvm::enumerate(trips)) {
        LoopRange range =
            ranges.empty() ? LoopRange{.maxTrips = count} : ranges[dim];
        indices.push_back(range.enterBody(b, block.getArgument(dim)));
      }
      b.statements(1 + b.regionSize());
      Value value = body.digest(getElementTypeOrSelf(output));
      if (isa<affine::AffineDialect>(loop->getDialect()))
        b.create<affine::AffineStoreOp>(value, output, indices);
      else
        b.create<memref::StoreOp>(value, output, indices);
      if (finishBody)
        finishBody(value);
    }
    b.addFresh(output, trips);
  }

private:
  ProgramBuilder &b;
  Dims trips;
  Value output;
};

/// Returns the trip count of each loop dimension, or an empty list if `canNest`
/// rejects the loop.
Dims drawTripCounts(ProgramBuilder &b, bool allowTwoDimensions) {
  Dims trips{b.random.range(2, kMaxLoopTrips)};
  if (allowTwoDimensions && b.chance(30)) {
    size_t position = b.random.below(2);
    trips.insert(trips.begin() + position, b.random.range(1, 2));
  }
  return b.canNest(llvm::product_of(trips)) ? trips : Dims();
}

/// Reduces `term` by integer addition, whose result is independent of the
/// iteration order.
void reduceBySum(ProgramBuilder &b, Value term) {
  Block &block = b.create<scf::ReduceOp>(term).getReductions()[0].front();
  OpBuilder::InsertionGuard guard(b.ir);
  b.ir.setInsertionPointToStart(&block);
  Value sum =
      b.create<arith::AddIOp>(block.getArgument(0), block.getArgument(1));
  scf::ReduceReturnOp::create(b.ir, b.location(), sum);
}

void buildParallel(ProgramBuilder &b) {
  Dims trips = drawTripCounts(b, /*allowTwoDimensions=*/true);
  if (trips.empty())
    return;
  StoringLoop loop(b, trips);
  LoopRanges ranges;
  for (int64_t count : trips)
    ranges.push_back(LoopRange::drawRange(b, count, count));
  if (b.chance(30))
    return loop.buildBody(createForall(b, ranges, {}), true, ranges);
  Values initial;
  if (b.chance(40))
    initial.push_back(b.scalar(b.ir.getI32Type()));
  auto op =
      b.create<scf::ParallelOp>(getBounds(ranges, &LoopRange::lower),
                                getBounds(ranges, &LoopRange::upper),
                                getBounds(ranges, &LoopRange::step), initial);
  loop.buildBody(op, true, ranges, [&](Value stored) {
    if (!initial.empty())
      reduceBySum(b, b.combine(b.ir.getI32Type(), stored));
  });
  for (Value sum : op.getResults())
    b.addScalar(sum);
}

void buildAffineParallel(ProgramBuilder &b) {
  Dims trips = drawTripCounts(b, /*allowTwoDimensions=*/true);
  if (trips.empty())
    return;
  StoringLoop loop(b, trips);
  loop.buildBody(b.create<affine::AffineParallelOp>(
                     TypeRange(), ArrayRef<arith::AtomicRMWKind>(), trips),
                 true);
}

void buildAffineFor(ProgramBuilder &b) {
  Dims trips = drawTripCounts(b, /*allowTwoDimensions=*/false);
  if (trips.empty())
    return;
  StoringLoop loop(b, trips);
  loop.buildBody(b.create<affine::AffineForOp>(0, trips.front()), false);
}

} // namespace

void addRegionOps(OpTable &table) {
  using enum Family;
  table.insert(
      table.end(),
      {{"scf.if", Branches, 10, buildIf, OpEntry::OnBuffers},
       {"scf.if/update", Branches, 4, updateInBranches, OpEntry::CopyFree},
       {"scf.index_switch", Branches, 2, buildIndexSwitch, OpEntry::OnBuffers},
       {"scf.execute_region", Branches, 2, buildExecuteRegion,
        OpEntry::OnBuffers},
       {"shape.assuming", Branches, 1, buildAssuming},
       {"affine.if", Buffers, 1, buildAffineIf, OpEntry::OnBuffers},
       {"affine.for/carrying", Buffers, 1, buildAffineForWithIterArgs,
        OpEntry::OnBuffers},
       {"memref.alloca_scope", Buffers, 1, buildAllocaScope,
        OpEntry::OnBuffers},
       {"scf.for", Loops, 10, buildFor, OpEntry::OnBuffers},
       {"scf.while", Loops, 3, buildWhile, OpEntry::OnBuffers},
       {"scf.while/update", Loops, 2, updateInWhile, OpEntry::CopyFree},
       {"affine.for", Loops, 1, buildAffineFor, OpEntry::OnBuffers},
       {"scf.parallel", Parallel, 5, buildParallel, OpEntry::OnBuffers},
       {"affine.parallel", Parallel, 2, buildAffineParallel,
        OpEntry::OnBuffers}});
}

} // namespace bufsmith
