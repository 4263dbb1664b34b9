// Another symptom of subview-dropped-dims-from-source, which depends on
// uninitialised memory.
// EXPECT: @f1 -> (), argument #1 = [[[[31, 32], [33, 34]], [[35, 36], [37, 38]]], [[[39, 40], [41, 42]], [[43, 44], [45, 46]]]]
// KNOWN-FAILURE: crash flaky
// SYMPTOM: crash in canonicalize: abort in mlir::memref::SubViewOp::getDroppedDims reports out of memory
// SYMPTOM: crash in canonicalize: mlir::memref::SubViewOp::getDroppedDims
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @f1(%arg0: index, %arg1: memref<2x2x?x2xi32>) attributes {bufsmith.inputs = [[1 : index, dense<[[[[31, 32], [33, 34]], [[35, 36], [37, 38]]], [[[39, 40], [41, 42]], [[43, 44], [45, 46]]]]> : tensor<2x2x2x2xi32>]]} {
    %c1 = arith.constant 1 : index
    %subview = memref.subview %arg1[1, 0, 1, 1] [%c1, 1, %arg0, 1] [%arg0, 1, %arg0, 2] : memref<2x2x?x2xi32> to memref<?x?xi32, strided<[?, ?], offset: ?>>
    %dim = memref.dim %subview, %c1 : memref<?x?xi32, strided<[?, ?], offset: ?>>
    %alloc = memref.alloc(%c1, %dim) : memref<?x?xi32>
    return
  }
}
