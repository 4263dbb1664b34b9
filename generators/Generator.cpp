#include "generators/Generator.h"

#include "generators/CopyFree.h"
#include "generators/ProgramBuilder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace bufsmith {

constexpr int kInputCount = 3;

void loadGeneratedDialects(MLIRContext &context) {
  context.loadDialect<
      affine::AffineDialect, bufferization::BufferizationDialect,
      cf::ControlFlowDialect, complex::ComplexDialect, func::FuncDialect,
      linalg::LinalgDialect, ml_program::MLProgramDialect, quant::QuantDialect,
      scf::SCFDialect, shape::ShapeDialect, vector::VectorDialect>();
}

std::vector<StringRef> getGeneratorNames() {
  std::vector<StringRef> names{kMapReadsInit, kAggregateSplat, kNoInlineRegion};
  for (const OpEntry &entry : getOpTable())
    names.push_back(entry.name);
  return names;
}

void addInputs(std::vector<Invocation> &invocations, StringRef function,
               ArrayRef<ValueSpec> specs, TypeCache &types, Random &random) {
  bool affectsControlFlow = llvm::any_of(specs, [](const ValueSpec &spec) {
    return spec.range && spec.range->first < spec.range->second;
  });
  if (affectsControlFlow && invocations.size() == 1)
    invocations.resize(kInputCount, Invocation(invocations.front()));
  int64_t number = 200;
  for (const ValueSpec &spec : specs) {
    const TypeInfo &type = types.get(spec.type);
    // Each condition takes both values, and each loop reaches its maximum trip
    // count in one invocation.
    size_t maximumInvocation = random.below(2);
    for (auto [invocationIndex, invocation] : llvm::enumerate(invocations))
      if (invocation.function == function)
        invocation.arguments.push_back(makeData(type, spec.shape, [&] {
          if (!spec.range)
            return type.format.width == 1 ? random.range(0, 1) : ++number;
          auto [low, high] = *spec.range;
          if (invocationIndex == maximumInvocation)
            return high;
          return random.range(low, invocationIndex < 2 ? std::max(low, high - 1)
                                                       : high);
        }));
  }
}

static Values buildCopyFreeChains(ProgramBuilder &builder) {
  Values results;
  bool hasElements = false;
  while (!hasElements || (builder.budget > 0 && results.size() < 8)) {
    Dims shape = builder.drawShape();
    hasElements |= !llvm::is_contained(shape, 0);
    const Shaped *tensor = &builder.freshTensor(shape, builder.drawElement());
    for (int length = 0; length < 6 && builder.budget > 0; ++length) {
      const Shaped *expanded =
          builder.chance(8) ? expandShape(builder, *tensor) : nullptr;
      tensor = expanded ? expanded : &builder.update(*tensor);
    }
    results.push_back(tensor->value);
  }
  return results;
}

/// Appends a scalar to `results` and `specs` unless a result has an element.
/// Memref arguments and globals are not sufficient: they may stay unwritten or
/// become unspecified.
static void ensureSpecifiedResult(ProgramBuilder &builder, Values &results,
                                  ValueSpecs &specs) {
  if (llvm::any_of(specs, [](const ValueSpec &spec) {
        return !llvm::is_contained(spec.shape, 0);
      }))
    return;
  ValuePools &pools = builder.pools();
  auto isReadable = [](const Shaped &shaped) {
    return shaped.specified && shaped.count() > 0;
  };
  const Shaped *source = builder.pick(pools.tensors, isReadable);
  if (!source)
    source = builder.pick(pools.buffers, isReadable);
  results.push_back(source ? builder.readElement(*source)
                           : builder.scalar(builder.ir.getI32Type()));
  specs.push_back({results.back().getType()});
}

GeneratedProgram generateProgram(MLIRContext &context, TypeCache &types,
                                 const Constraints &constraints,
                                 Random &random) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(&context));
  ProgramBuilder builder(*module, constraints, random,
                         drawPolicy(context, constraints, random));
  FunctionState &entry = builder.beginFunction();
  if (constraints.copyFree) {
    builder.endFunction(buildCopyFreeChains(builder));
    module.get()->setAttr(kCopyFreeAttr, builder.ir.getUnitAttr());
  } else {
    if (constraints.prefersCallee)
      callNewFunction(builder, constraints.size * 3 / 4);
    // The remaining budget is for the ops that compute the results.
    builder.statements(builder.budget - (constraints.size / 8));
    Values results = builder.chooseResults(entry.results);
    ensureSpecifiedResult(builder, results, entry.results);
    maybeReturnEarly(builder);
    builder.endFunction(results);
  }
  GeneratedProgram program{std::move(module), {{"main"}}};
  addInputs(program.invocations, "main", entry.parameters, types, random);
  return program;
}

} // namespace bufsmith
