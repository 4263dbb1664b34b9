// SubViewOp::getDroppedDims compares the result's strides with the source's,
// without the subview's own steps, and then uses the failed answer.
// EXPECT: @main -> (), argument #0 = [[4.0]], argument #1 = [4.0]
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in canonicalize: 'memref.cast' op operand type _ and result type _ are cast incompatible
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main(%arg0: memref<1x1xf32>, %arg1: memref<1xf32>) attributes {bufsmith.inputs = [[dense<1.300000e+01> : tensor<1x1xf32>, dense<4.000000e+00> : tensor<1xf32>]]} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %subview = memref.subview %arg0[%c0, %c0] [1, 1] [%c1, 1] : memref<1x1xf32> to memref<1xf32, strided<[?], offset: ?>>
    memref.copy %arg1, %subview : memref<1xf32> to memref<1xf32, strided<[?], offset: ?>>
    return
  }
}
