// The op semantics of the upstream dialects, one file for each, and the helpers
// that those files share.

#ifndef BUFSMITH_INTERPRETER_DIALECTS_DIALECTS_H
#define BUFSMITH_INTERPRETER_DIALECTS_DIALECTS_H

#include "interpreter/Machine.h"
#include "interpreter/Semantics.h"

#include "mlir/IR/AffineExpr.h"

namespace bufsmith {

void defineAffine(Semantics &semantics);
void defineArith(Semantics &semantics);
void defineAtomics(Semantics &semantics);
void defineBufferization(Semantics &semantics);
void defineBuiltin(Semantics &semantics);
void defineComplex(Semantics &semantics);
void defineFunc(Semantics &semantics);
void defineGPU(Semantics &semantics);
void defineIndex(Semantics &semantics);
void defineLinalg(Semantics &semantics);
void defineMath(Semantics &semantics);
void defineMemRef(Semantics &semantics);
void defineSCF(Semantics &semantics);
void defineShape(Semantics &semantics);
void defineTensor(Semantics &semantics);
void defineTensorIndexing(Semantics &semantics);
void defineVector(Semantics &semantics);
void defineVectorAccesses(Semantics &semantics);
void defineVectorArithmetic(Semantics &semantics);

/// Executes a terminator whose operands the parent op reads.
inline void leaveRegion(Step & /*step*/) {}

/// Executes an op that does not change any value, such as a prefetch.
inline void ignoreOp(Step & /*step*/) {}

/// Executes an op whose results are the values that its only region yields.
inline void runOnce(Step &step) { step.setAll(step.runRegion(0)); }
/// Executes any op that implements `LinalgOp`.
void runStructured(Step &step);

/// Returns the value of `expr`. `values` holds `numDims` dimensions, then the
/// symbols.
int64_t evaluateAffineExpr(Step &step, mlir::AffineExpr expr,
                           llvm::ArrayRef<int64_t> values, unsigned numDims);

/// Returns the results of `map` for `operands`, which are operands of the op.
Dims applyMap(Step &step, mlir::AffineMap map, mlir::ValueRange operands);

/// Returns the number of iterations of a loop. Fails unless `stride` is
/// positive.
int64_t getTripCount(Step &step, int64_t lower, int64_t upper, int64_t stride);

/// Calls `visit` for each point of a loop nest, as the iterations of a parallel
/// loop.
void forEachParallel(Step &step, llvm::ArrayRef<int64_t> lower,
                     llvm::ArrayRef<int64_t> upper,
                     llvm::ArrayRef<int64_t> steps,
                     llvm::function_ref<void(Datums inductionValues)> visit);

/// Copies the source of an `insert_slice` or `parallel_insert_slice` into
/// `destination`.
void insertSlice(Step &step, const View &destination);

/// Fails if a source program's element at `index` cannot be aligned to
/// `alignment` bytes, given the alignment that its allocation states.
void checkAlignment(Step &step, const View &view, llvm::ArrayRef<int64_t> index,
                    std::optional<uint64_t> alignment);

/// Executes a `dma_start` of the affine or memref dialect as an immediate copy.
void copyDMAElements(Step &step, const View &source, const Dims &sourceIndex,
                     const View &target, const Dims &targetIndex, int64_t count,
                     bool isStrided);

/// The `dim` and `rank` ops of both the tensor and the memref dialect.
void runDim(Step &step);
void runRank(Step &step);
/// Returns the sizes stored in `shape`, the shape operand of a reshape.
Dims readShape(Step &step, const View &shape);

/// Executes a counted loop whose body takes the induction value and `iterArgs`.
void runCountedLoop(Step &step, int64_t lower, int64_t upper, int64_t stride,
                    Datums iterArgs);

} // namespace bufsmith

#endif // BUFSMITH_INTERPRETER_DIALECTS_DIALECTS_H
