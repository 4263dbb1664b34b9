// BufferOriginAnalysis is built once, and keeps values that the rewriter then
// folds away.
// Reported as https://github.com/llvm/llvm-project/pull/210105
// UPSTREAM: https://github.com/llvm/llvm-project/pull/210105
// EXPECT: @main -> ([7]), argument #0 = [8], argument #1 = [7]
// KNOWN-FAILURE: crash
// SYMPTOM: crash in buffer-deallocation-simplification: mlir::BufferOriginAnalysis::isSameAllocation
module attributes {bufsmith.pipeline = "builtin.module(ownership-based-buffer-deallocation,buffer-deallocation-simplification)"} {
  func.func @main(%arg0: memref<1xi32, strided<[?], offset: ?>>, %arg1: memref<1xi32>) -> memref<?xi32, strided<[?], offset: ?>> attributes {bufsmith.inputs = [[dense<8> : tensor<1xi32>, dense<7> : tensor<1xi32>]]} {
    %cast = memref.cast %arg1 : memref<1xi32> to memref<?xi32>
    %cast_0 = memref.cast %cast : memref<?xi32> to memref<?xi32, strided<[?], offset: ?>>
    return %cast_0 : memref<?xi32, strided<[?], offset: ?>>
  }
}
