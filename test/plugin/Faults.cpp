// A pass plugin of planted faults, to prove that each oracle fires:
//
//   plant{fault=NAME}          breaks every place that suits the fault
//   plant{fault=NAME when=OP}  does so only in a program that holds an OP
//
// `plant-bufferize` is the same pass, under a name that makes it a bufferizer.
// `plant-only` does nothing without `when`, so a reducer cannot drop that.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include <csignal>
#include <ctime>
#include <random>
#include <thread>

using namespace mlir;

namespace {

using FaultInjector = std::function<void(ModuleOp)>;

/// Calls `change` on every `Op`, with a builder that inserts before it.
template <typename Op>
FaultInjector forEachOp(void (*change)(ImplicitLocOpBuilder &, Op)) {
  return [change](ModuleOp module) {
    SmallVector<Op> ops;
    module.walk([&](Op op) { ops.push_back(op); });
    for (Op op : ops) {
      ImplicitLocOpBuilder builder(op.getLoc(), op);
      change(builder, op);
    }
  };
}

/// Works in place, although the copy was needed.
void elideCopy(ImplicitLocOpBuilder &builder, memref::CopyOp copy) {
  auto alloc = copy.getTarget().getDefiningOp<memref::AllocOp>();
  Value source = copy.getSource();
  if (!alloc || alloc->getNextNode() != copy ||
      !memref::CastOp::areCastCompatible(source.getType(), alloc.getType()))
    return;
  alloc.replaceAllUsesWith(
      memref::CastOp::create(builder, alloc.getType(), source).getResult());
  copy.erase();
  alloc.erase();
}

template <int64_t Change>
void resizeAllocation(ImplicitLocOpBuilder &builder, memref::AllocOp alloc) {
  for (OpOperand &size : alloc.getDynamicSizesMutable())
    size.set(arith::AddIOp::create(
        builder, size.get(), arith::ConstantIndexOp::create(builder, Change)));
}

void freeEarly(ImplicitLocOpBuilder &, memref::DeallocOp dealloc) {
  if (auto alloc = dealloc.getMemref().getDefiningOp<memref::AllocOp>())
    dealloc->moveAfter(alloc);
}

void freeArguments(ImplicitLocOpBuilder &builder, func::ReturnOp exit) {
  for (Value argument : exit.getParentOp().getArguments())
    if (isa<MemRefType>(argument.getType()))
      memref::DeallocOp::create(builder, argument);
}

/// Casts the result of `op` to `claim` and back. The verifier cannot see
/// through an unranked buffer.
void claimType(ImplicitLocOpBuilder &builder, Operation *op, MemRefType claim) {
  Type unranked =
      UnrankedMemRefType::get(claim.getElementType(), claim.getMemorySpace());
  Value value = builder.clone(*op)->getResult(0);
  for (Type type : {unranked, Type(claim), unranked, value.getType()})
    value = memref::CastOp::create(builder, type, value);
  op->getResult(0).replaceAllUsesWith(value);
  op->erase();
}

void claimShape(ImplicitLocOpBuilder &builder, memref::AllocOp alloc) {
  claimType(builder, alloc,
            MemRefType::Builder(alloc.getType()).setShape({99}).setLayout({}));
}

void claimLayout(ImplicitLocOpBuilder &builder, memref::SubViewOp view) {
  claimType(builder, view, MemRefType::Builder(view.getType()).setLayout({}));
}

/// Replaces `alloc` by one in another space, and a cast that hides it.
void allocateElsewhere(ImplicitLocOpBuilder &builder, memref::AllocOp alloc,
                       function_ref<Value(Value)> hide) {
  Value moved = builder.clone(*alloc)->getResult(0);
  moved.setType(MemRefType::Builder(alloc.getType())
                    .setMemorySpace(builder.getI64IntegerAttr(99)));
  alloc.replaceAllUsesWith(hide(moved));
  alloc.erase();
}

void moveAlloc(ImplicitLocOpBuilder &builder, memref::AllocOp alloc) {
  allocateElsewhere(builder, alloc, [&](Value moved) -> Value {
    return memref::MemorySpaceCastOp::create(builder, alloc.getType(), moved);
  });
}

/// The verifier of `memref.reshape` does not compare memory spaces.
void claimSpace(ImplicitLocOpBuilder &builder, memref::AllocOp alloc) {
  MemRefType type = alloc.getType();
  allocateElsewhere(builder, alloc, [&](Value moved) -> Value {
    Value shape = memref::AllocaOp::create(
        builder, MemRefType::get({type.getRank()}, builder.getIndexType()));
    for (int64_t dim = 0; dim < type.getRank(); ++dim) {
      Value index = arith::ConstantIndexOp::create(builder, dim);
      memref::StoreOp::create(
          builder, memref::DimOp::create(builder, moved, index), shape, index);
    }
    return memref::ReshapeOp::create(builder, type, moved, shape);
  });
}

void dropEncodings(ImplicitLocOpBuilder &builder, func::FuncOp function) {
  auto plain = [](Type type) -> Type {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return tensor ? Type(RankedTensorType::Builder(tensor).setEncoding({}))
                  : type;
  };
  function.setType(builder.getFunctionType(
      llvm::map_to_vector(function.getArgumentTypes(), plain),
      llvm::map_to_vector(function.getResultTypes(), plain)));
  function.walk([&](Block *block) {
    for (Value value : block->getArguments())
      value.setType(plain(value.getType()));
    for (Operation &op : *block)
      for (Value value : op.getResults())
        value.setType(plain(value.getType()));
  });
}

void shareBetweenIterations(ImplicitLocOpBuilder &, memref::AllocOp alloc) {
  if (isa<scf::ForallOp, scf::ParallelOp>(alloc->getParentOp()) &&
      alloc->getNumOperands() == 0)
    alloc->moveBefore(alloc->getParentOp());
}

void makeLoopEndless(ImplicitLocOpBuilder &builder, scf::ForOp loop) {
  if (loop.getUpperBound().getType().isIndex())
    loop.setUpperBound(arith::ConstantIndexOp::create(builder, INT64_MAX));
}

void allocateForSlice(ImplicitLocOpBuilder &builder, memref::SubViewOp) {
  memref::AllocOp::create(builder, MemRefType::get({}, builder.getI8Type()));
}

/// Reads from a needless copy, only inside loops.
void copyInLoop(ImplicitLocOpBuilder &builder, memref::LoadOp load) {
  MemRefType type = load.getMemRefType();
  if (!load->getParentOfType<LoopLikeOpInterface>() || !type.hasStaticShape() ||
      load->getParentOfType<scf::ForallOp>())
    return;
  Value copy = memref::AllocOp::create(
      builder, MemRefType(MemRefType::Builder(type).setLayout({})));
  memref::CopyOp::create(builder, load.getMemref(), copy);
  load.getMemrefMutable().set(copy);
}

void returnZero(ImplicitLocOpBuilder &builder, func::ReturnOp exit) {
  for (OpOperand &result : exit->getOpOperands())
    if (Type type = result.get().getType(); type.isIntOrIndexOrFloat())
      result.set(arith::ConstantOp::create(builder, builder.getZeroAttr(type)));
}

/// Changes the rounding of `add`, whatever its fastmath flags.
void fuseMultiplyAdd(ImplicitLocOpBuilder &builder, arith::AddFOp add) {
  if (auto product = add.getRhs().getDefiningOp<arith::MulFOp>())
    add.replaceAllUsesWith(math::FmaOp::create(builder, product.getLhs(),
                                               product.getRhs(), add.getLhs())
                               .getResult());
}

void addUnparsableAttribute(ModuleOp module) {
  MLIRContext *context = module.getContext();
  module->setAttr("planted.text",
                  OpaqueAttr::get(StringAttr::get(context, "arith"), "nonsense",
                                  NoneType::get(context)));
}

void busyWait(double seconds) {
  std::clock_t start = std::clock();
  while (static_cast<double>(std::clock() - start) < seconds * CLOCKS_PER_SEC) {
  }
}

void exhaustMemory(ModuleOp) {
  static std::vector<std::string> blocks;
  while (true)
    blocks.emplace_back(size_t{1} << 24, 'x');
}

/// Like a use of freed memory, it does not go wrong every time.
void crashMostly(ModuleOp) {
  if (std::random_device()() % 10 != 0)
    std::raise(SIGSEGV);
}

/// Fails on a large program, and takes its time over a small one. Each step of
/// a reduction is then slow, and nearly all of them lose the failure.
void resistReduction(ModuleOp module) {
  constexpr int kLargeOpCount = 150;
  int opCount = 0;
  module.walk([&](Operation *) { ++opCount; });
  if (opCount >= kLargeOpCount)
    std::raise(SIGSEGV);
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
}

int64_t recurseForever(int64_t depth) {
  static int64_t (*volatile again)(int64_t) = recurseForever;
  return again(depth + 1) + 1;
}

FaultInjector findFault(StringRef name) {
  using namespace memref;
  static const llvm::StringMap<FaultInjector> faults{
      {"none", [](ModuleOp) {}},
      // After bufferization.
      {"elide-copy", forEachOp(elideCopy)},
      {"drop-copy",
       forEachOp(+[](ImplicitLocOpBuilder &, CopyOp op) { op.erase(); })},
      {"grow-alloc", forEachOp(resizeAllocation<1>)},
      {"shrink-alloc", forEachOp(resizeAllocation<-1>)},
      {"claim-shape", forEachOp(claimShape)},
      {"claim-layout", forEachOp(claimLayout)},
      {"claim-space", forEachOp(claimSpace)},
      {"move-alloc", forEachOp(moveAlloc)},
      {"share-alloc", forEachOp(shareBetweenIterations)},
      {"alloc-per-slice", forEachOp(allocateForSlice)},
      {"copy-in-loop", forEachOp(copyInLoop)},
      {"free-argument", forEachOp(freeArguments)},
      // After deallocation.
      {"free-early", forEachOp(freeEarly)},
      {"free-twice", forEachOp(+[](ImplicitLocOpBuilder &at, DeallocOp op) {
         at.clone(*op);
       })},
      {"leak",
       forEachOp(+[](ImplicitLocOpBuilder &, DeallocOp op) { op.erase(); })},
      // Before bufferization.
      {"drop-encodings", forEachOp(dropEncodings)},
      // Anywhere.
      {"wrong-value", forEachOp(returnZero)},
      {"fuse-multiply-add", forEachOp(fuseMultiplyAdd)},
      {"endless-loop", forEachOp(makeLoopEndless)},
      {"invalid", forEachOp(+[](ImplicitLocOpBuilder &, func::ReturnOp op) {
         op->setOperands({});
       })},
      {"unparsable", addUnparsableAttribute},
      {"segfault", [](ModuleOp) { std::raise(SIGSEGV); }},
      {"flaky", crashMostly},
      {"abort", [](ModuleOp) { llvm::report_fatal_error("planted"); }},
      {"stack-overflow", [](ModuleOp) { recurseForever(0); }},
      {"exit", [](ModuleOp) { std::_Exit(0); }},
      {"fatal-error", [](ModuleOp) { llvm::reportFatalUsageError("planted"); }},
      {"hang", [](ModuleOp) { busyWait(INFINITY); }},
      {"slow", [](ModuleOp) { busyWait(0.3); }},
      {"slow-reduction", resistReduction},
      {"memory-blow-up", exhaustMemory},
  };
  return faults.lookup(name);
}

struct PlantPass : PassWrapper<PlantPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PlantPass)

  explicit PlantPass(StringRef argument) : argument(argument) {}
  PlantPass(const PlantPass &other)
      : PassWrapper(other), argument(other.argument) {}

  StringRef getArgument() const override { return argument; }
  StringRef getDescription() const override { return "Plant a fault"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, memref::MemRefDialect>();
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    FaultInjector plant = findFault(fault);
    if (!plant) {
      module.emitError() << "there is no fault named '" << fault << "'";
      return signalPassFailure();
    }
    bool triggered = when.empty() && argument != "plant-only";
    module.walk([&](Operation *op) {
      triggered |= op->getName().getStringRef() == when;
    });
    if (triggered)
      plant(module);
  }

  StringRef argument;
  Option<std::string> fault{*this, "fault", llvm::cl::desc("What to break")};
  Option<std::string> when{*this, "when",
                           llvm::cl::desc("An op that the program must hold")};
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "bufsmith-faults", "1", [] {
            for (StringRef name : {"plant", "plant-bufferize", "plant-only"})
              registerPass(
                  [name] { return std::make_unique<PlantPass>(name); });
          }};
}
