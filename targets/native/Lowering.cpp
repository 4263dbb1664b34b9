#include "targets/native/Lowering.h"

#include "support/Sandbox.h"
#include "targets/native/Rewrites.h"

#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using llvm::Error;

namespace bufsmith {

constexpr StringLiteral kRewritesScopeName = "the rewrites before lowering";

Lowering::Lowering(MLIRContext &context) : linked(makeLinkedTarget(context)) {
  context
      .loadDialect<affine::AffineDialect, arith::ArithDialect,
                   bufferization::BufferizationDialect, func::FuncDialect,
                   linalg::LinalgDialect, memref::MemRefDialect,
                   scf::SCFDialect, vector::VectorDialect, LLVM::LLVMDialect>();
}

Error Lowering::run(OwningOpRef<ModuleOp> &module, StringRef pipeline) {
  Compilation compilation = linked->compile(
      std::move(module), llvm::cantFail(parsePipeline(pipeline)));
  module = std::move(compilation.module);
  if (module)
    return Error::success();
  return llvm::createStringError(compilation.pass + ": " + compilation.message);
}

/// Inlines each `shape.assuming` and erases the witnesses. The interpreter has
/// already checked the constraints.
static void inlineAssumptions(ModuleOp module) {
  rewriteEach<shape::AssumingOp>(
      module, [](IRRewriter &rewriter, shape::AssumingOp op) {
        Operation *yield = op.getBody()->getTerminator();
        rewriter.inlineBlockBefore(op.getBody(), op);
        rewriter.replaceOp(op, yield->getOperands());
        rewriter.eraseOp(yield);
      });
  module.walk([](Operation *op) {
    if (isa<shape::ConstWitnessOp, shape::CstrRequireOp>(op) && op->use_empty())
      op->erase();
  });
}

/// Lowers to libm calls before LLVM's intrinsics, some of which are
/// approximate. Unlike MLIR's pass, it accepts the ops that libm lacks.
static void convertMathToLibm(ModuleOp module) {
  RewritePatternSet patterns(module.getContext());
  populateMathToLibmConversionPatterns(patterns);
  ConversionTarget target(*module.getContext());
  target.markUnknownOpDynamicallyLegal([](Operation *op) {
    return op->getName().getDialectNamespace() == "math" ? std::nullopt
                                                         : std::optional(true);
  });
  // No op is illegal, so the conversion cannot fail.
  std::ignore = applyPartialConversion(module, target, std::move(patterns));
}

static bool containsTensors(ModuleOp module) {
  auto hasTensorType = [](TypeRange types) {
    return llvm::any_of(types, llvm::IsaPred<TensorType>);
  };
  auto visitBlock = [&](Block *block) {
    bool hasTensor = hasTensorType(block->getArgumentTypes());
    for (Operation &op : *block)
      hasTensor |=
          isa<ml_program::GlobalOp>(op) || hasTensorType(op.getResultTypes());
    return hasTensor ? WalkResult::interrupt() : WalkResult::advance();
  };
  return module.walk(visitBlock).wasInterrupted();
}

Error Lowering::lowerToBuffers(OwningOpRef<ModuleOp> &module,
                               int64_t vectorScale) {
  {
    CompilerScope scope(kRewritesScopeName);
    // Conversions skip dead blocks, and the translation then rejects them.
    IRRewriter rewriter(module->getContext());
    std::ignore = eraseUnreachableBlocks(rewriter, module.get()->getRegions());
    simplifyTypes(*module, vectorScale);
    inlineAssumptions(*module);
    inlineMasks(*module);
    decomposeLinalg(*module);
    if (!containsTensors(*module))
      return Error::success();
    prepareRemainingTensors(*module);
  }
  return run(module, "convert-elementwise-to-linalg,"
                     "one-shot-bufferize{copy-before-write}");
}

Error Lowering::toLLVM(OwningOpRef<ModuleOp> &module) {
  {
    CompilerScope scope(kRewritesScopeName);
    expandBufferOps(*module);
    scalarizeVectorAccesses(*module);
    expandVectorArithmetic(*module);
  }
  if (Error error =
          run(module, "expand-realloc,memref-expand,"
                      "convert-bufferization-to-memref,convert-linalg-to-loops,"
                      "func.func(lower-vector-multi-reduction),"
                      "convert-vector-to-scf,expand-strided-metadata,"
                      "affine-expand-index-ops,lower-affine,"
                      "convert-complex-to-standard,"
                      "math-expand-ops{ops=rsqrt,clampf},"
                      "convert-math-to-funcs{min-width-of-fpowi-exponent=33}"))
    return error;
  {
    CompilerScope scope(kRewritesScopeName);
    convertMathToLibm(*module);
  }
  return run(module, "convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,"
                     "reconcile-unrealized-casts");
}

} // namespace bufsmith
