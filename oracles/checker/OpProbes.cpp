// Finds the ops that a build lacks.

#include "generators/Generator.h"
#include "ir/Queries.h"
#include "oracles/checker/Probes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace bufsmith {

/// Programs for the ops whose bufferization or meaning differs between
/// releases. Each makes the 2x2 tensor `%r`.
static const llvm::StringMap<StringRef> &getProbePrograms() {
  static const llvm::StringMap<StringRef> all{
      {"tensor.concat", R"(
        %row = tensor.extract_slice %m[1, 0] [1, 2] [1, 1]
            : !m to tensor<1x2xf32>
        %r = tensor.concat dim(0) %row, %row
            : (tensor<1x2xf32>, tensor<1x2xf32>) -> !m)"},
      {"linalg.matmul/indexing_maps", R"(
        %r = linalg.matmul indexing_maps = [#km, #kn, #mn]
            ins(%m, %m : !m, !m) outs(%n : !m) -> !m)"},
      {"linalg.batch_matmul/indexing_maps", R"(
        %c = linalg.batch_matmul indexing_maps = [#bkm, #bkn, #bmn]
            ins(%b, %b : !b, !b) outs(%b : !b) -> !b
        %r = tensor.collapse_shape %c [[0, 1], [2]] : !b into !m)"},
      {"linalg.batch_reduce_matmul/indexing_maps", R"(
        %r = linalg.batch_reduce_matmul indexing_maps =
            [#bkm, #bkn, affine_map<(b, m, n, k) -> (m, n)>]
            ins(%b, %b : !b, !b) outs(%n : !m) -> !m)"},
      {"linalg.map/init", R"(
        %r = linalg.map ins(%m : !m) outs(%n : !m) (%in: f32, %init: f32) {
          %sum = arith.addf %in, %init : f32
          linalg.yield %sum : f32
        })"},
      {"tensor.splat/aggregate", R"(
        %s = tensor.splat %lanes : tensor<1xvector<2xf32>>
        %e = tensor.extract %s[%c0] : tensor<1xvector<2xf32>>
        %r = vector.transfer_write %e, %n[%c0, %c0] : vector<2xf32>, !m)"},
      {"scf.execute_region/no_inline", R"(
        %r = scf.execute_region -> !m no_inline { scf.yield %m : !m })"},
      {"linalg.contract", R"(
        %r = linalg.contract indexing_maps = [#km, #kn, #mn]
            ins(%m, %m : !m, !m) outs(%n : !m) -> !m)"},
      {"linalg.elementwise", R"(
        %r = linalg.elementwise kind=#linalg.elementwise_kind<sub>
            ins(%m, %n : !m, !m) outs(%n : !m) -> !m)"},
      {"linalg.pack", R"(
        %r = linalg.pack %v inner_dims_pos = [0] inner_tiles = [2] into %n
            : !v -> !m)"},
      {"linalg.unpack", R"(
        %u = linalg.unpack %m inner_dims_pos = [0] inner_tiles = [2] into %v
            : !m -> !v
        %r = tensor.expand_shape %u [[0, 1]] output_shape [2, 2]
            : !v into !m)"},
      {"memref.assume_alignment", R"(
  %buffer = memref.alloc() : memref<f32>
  %aligned = memref.assume_alignment %buffer, 1 : memref<f32>
  %x = vector.extract %lanes[0] : f32 from vector<2xf32>
  memref.store %x, %aligned[] : memref<f32>
  %y = memref.load %buffer[] : memref<f32>
  %r = tensor.insert %y into %n[%c0, %c0] : !m)"},
      {"vector.gather", R"(
        %g = vector.gather %m[%c0, %c0] [%indices], %mask, %lanes
            : !m, vector<2xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
        %x = vector.extract %g[0] : f32 from vector<2xf32>
        %r = tensor.insert %x into %n[%c0, %c0] : !m)"},
      {"vector.scatter", R"(
        %r = vector.scatter %m[%c0, %c0] [%indices], %mask, %lanes
            : !m, vector<2xi32>, vector<2xi1>, vector<2xf32> -> !m)"},
  };
  return all;
}

constexpr const char *kFrame = R"(
  !v = tensor<4xf32>
  !m = tensor<2x2xf32>
  !b = tensor<1x2x2xf32>
  #km = affine_map<(m, n, k) -> (k, m)>
  #kn = affine_map<(m, n, k) -> (k, n)>
  #mn = affine_map<(m, n, k) -> (m, n)>
  #bkm = affine_map<(b, m, n, k) -> (b, k, m)>
  #bkn = affine_map<(b, m, n, k) -> (b, k, n)>
  #bmn = affine_map<(b, m, n, k) -> (b, m, n)>
  func.func @main() -> !m {{
    %c0 = arith.constant 0 : index
    %v = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : !v
    %m = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : !m
    %n = arith.constant dense<[[5.0, 7.0], [9.0, 6.0]]> : !m
    %b = arith.constant dense<[[[1.0, 2.0], [3.0, 4.0]]]> : !b
    %indices = arith.constant dense<[1, 0]> : vector<2xi32>
    %mask = arith.constant dense<true> : vector<2xi1>
    %lanes = arith.constant dense<[8.0, 9.0]> : vector<2xf32>
    {0}
    return %r : !m
  })";

/// The verdict of `target` on `body`, inside `kFrame`.
static Verdict checkProbeProgram(CheckContext &checkContext, Target &target,
                                 StringRef body) {
  TestCase testCase{
      parseSourceString<ModuleOp>(llvm::formatv(kFrame, body).str(),
                                  &checkContext.context),
      {{"main"}},
      {{kOneShot.str(), {kBoundaries.str()}}}};
  // A downstream tool may have One-Shot Bufferize only under its own name.
  if (llvm::errorToBool(target.resolvePipeline(testCase.pipeline).takeError()))
    return {.verdictKind = VerdictKind::Unsupported};
  CheckContext alone = checkContext.withTarget(target);
  return checkIsolated(alone, testCase, CheckMode::Quick);
}

static bool lacksBufferization(CheckContext &checkContext, StringRef body) {
  VerdictKind own =
      checkProbeProgram(checkContext, checkContext.target, body).verdictKind;
  if (own == VerdictKind::Unsupported)
    return true;
  VerdictKind base =
      checkContext.baseline
          ? checkProbeProgram(checkContext, *checkContext.baseline, body)
                .verdictKind
          : own;
  // A refusal by only one of the builds is a difference to report.
  auto compiles = [](VerdictKind kind) {
    return kind == VerdictKind::Ok || kind == VerdictKind::Finding;
  };
  return base == VerdictKind::Unsupported ||
         (!compiles(own) && !compiles(base));
}

/// A module with only a copy of `op`, whose operands are the arguments of a
/// function. It is null if that does not verify, or if `op` holds tensor ops.
static OwningOpRef<ModuleOp> isolateOp(Operation *op) {
  if (op->getNumRegions() > 0 && !isa<linalg::LinalgOp>(op))
    return nullptr;
  SetVector<Value> inputs(op->operand_begin(), op->operand_end());
  getUsedValuesDefinedAbove(op->getRegions(), inputs);
  OwningOpRef<ModuleOp> module = ModuleOp::create(op->getLoc());
  auto builder =
      ImplicitLocOpBuilder::atBlockEnd(op->getLoc(), module->getBody());
  auto function = func::FuncOp::create(
      builder, "probe",
      builder.getFunctionType(ValueRange(inputs.getArrayRef()).getTypes(), {}));
  builder.setInsertionPointToEnd(function.addEntryBlock());
  IRMapping mapping;
  mapping.map(inputs, function.getArguments());
  if (op->getNumSuccessors() > 0 ||
      containsOp(builder.clone(*op, mapping), [](Operation *inner) {
        return inner->getParentOfType<linalg::LinalgOp>() &&
               llvm::any_of(inner->getResultTypes(), llvm::IsaPred<ShapedType>);
      }))
    return nullptr;
  func::ReturnOp::create(builder);
  FirstErrorHandler ignoredError(op->getContext());
  return succeeded(verify(*module)) ? std::move(module) : nullptr;
}

namespace {

/// Generated programs for one entry of the op table.
struct OpSample {
  StringRef name;
  OwningOpRef<ModuleOp> module;
};

} // namespace

/// A small program with the op `name` and none of `missingOps`. It is null if
/// none was generated, or with `isolates` if the op cannot stand alone.
static OwningOpRef<ModuleOp> generateSample(CheckContext &checkContext,
                                            StringRef name,
                                            ArrayRef<StringRef> missingOps,
                                            bool isolates) {
  constexpr int kMaxAttempts = 12;
  if (!RegisteredOperationName::lookup(name, &checkContext.context))
    return nullptr;
  for (int attempt = 0; attempt < kMaxAttempts; ++attempt) {
    Random random(0, attempt);
    OwningOpRef<ModuleOp> module =
        generateProgram(checkContext.context, checkContext.semantics.types,
                        {.forbidden = {},
                         .missingOps = missingOps,
                         .size = 4,
                         .preferredOp = name},
                        random)
            .module;
    Operation *found = nullptr;
    module->walk([&](Operation *op) {
      if (op->getName().getStringRef() == name)
        found = op;
    });
    if (found)
      return isolates ? isolateOp(found) : std::move(module);
  }
  return nullptr;
}

/// Adds the names of the `samples` that a build cannot read to `missingOps`.
/// One compilation answers for all of them unless one is missing.
static void findUnreadable(CheckContext &checkContext,
                           ArrayRef<OpSample> samples,
                           std::vector<StringRef> &missingOps) {
  if (samples.empty())
    return;
  OwningOpRef<ModuleOp> module =
      ModuleOp::create(UnknownLoc::get(&checkContext.context));
  for (const OpSample &sample : samples)
    module->push_back(sample.module.get().clone());
  if (checkContext.target.canRead(*module) &&
      (!checkContext.baseline || checkContext.baseline->canRead(*module)))
    return;
  if (samples.size() == 1)
    return missingOps.push_back(samples.front().name);
  findUnreadable(checkContext, samples.take_front(samples.size() / 2),
                 missingOps);
  findUnreadable(checkContext, samples.drop_front(samples.size() / 2),
                 missingOps);
}

std::vector<StringRef> findMissingOps(CheckContext &checkContext) {
  std::vector<StringRef> missingOps;
  // A build that reads no function at all lacks no op in particular, and its
  // checks say so.
  OpSample emptyFunction{
      "", parseSourceString<ModuleOp>("func.func @f() { return }",
                                      &checkContext.context)};
  findUnreadable(checkContext, emptyFunction, missingOps);
  if (!missingOps.empty())
    return {};
  std::vector<StringRef> names;
  for (StringRef name : getGeneratorNames()) {
    StringRef body = getProbePrograms().lookup(name);
    (!body.empty() && lacksBufferization(checkContext, body) ? missingOps
                                                             : names)
        .push_back(name);
  }
  // The ops that can stand alone come first, so that the programs for the other
  // ops can do without those that are missing.
  for (bool isolates : {true, false}) {
    std::vector<OpSample> samples;
    llvm::erase_if(names, [&](StringRef name) {
      OwningOpRef<ModuleOp> module =
          generateSample(checkContext, name, missingOps, isolates);
      return module && samples.emplace_back(name, std::move(module)).module;
    });
    findUnreadable(checkContext, samples, missingOps);
  }
  return missingOps;
}

} // namespace bufsmith
