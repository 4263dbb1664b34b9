// Converts a test case to a program that MLIR's stock tools can run:
//
//   mlir-opt --pass-pipeline=PIPELINE | mlir-opt --pass-pipeline=LOWERING |
//   mlir-runner -e bufsmith_main --entry-point-result=void
//     --shared-libs=libmlir_c_runner_utils.so,libmlir_runner_utils.so

#ifndef BUFSMITH_ORACLES_NATIVE_DRIVER_H
#define BUFSMITH_ORACLES_NATIVE_DRIVER_H

#include "ir/TestCase.h"

namespace bufsmith {

inline constexpr llvm::StringLiteral kDriverFunction = "bufsmith_main";

/// The pipeline that lowers a fully bufferized module to the LLVM dialect.
inline constexpr llvm::StringLiteral kStockLowering =
    "builtin.module(convert-bufferization-to-memref,"
    "func.func(convert-linalg-to-loops,lower-vector-mask),"
    "convert-vector-to-scf,expand-strided-metadata,lower-affine,"
    "convert-scf-to-cf,convert-vector-to-llvm,convert-math-to-llvm,"
    "convert-math-to-libm,convert-to-llvm,reconcile-unrealized-casts)";

/// Returns a copy of `source` with no `bufsmith.*` attribute.
mlir::OwningOpRef<mlir::ModuleOp>
cloneWithoutBufsmithAttributes(mlir::ModuleOp source);

/// Returns the module of `testCase` without `bufsmith.*` attributes and with
/// `kDriverFunction`, which runs the invocation at `invocationIndex` and prints
/// a line for each observation: its name, any dynamic sizes and then the
/// scalars, as in `result #0: 1, 2, `. Fails if the entry point has a type that
/// cannot be built or printed.
llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
buildDriver(const TestCase &testCase, size_t invocationIndex);

} // namespace bufsmith

#endif // BUFSMITH_ORACLES_NATIVE_DRIVER_H
