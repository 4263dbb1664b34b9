// The pass appends ownership flags to the operands of a region op, but does
// not update the sizes of the operand segments that affine.for has.
// EXPECT: @main -> (), argument #0 = [[7.0]]
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in ownership-based-buffer-deallocation: 'affine.for' op operand count (_) does not match with the total size (_) specified in attribute _
module attributes {bufsmith.pipeline = "builtin.module(ownership-based-buffer-deallocation)"} {
  func.func @main(%arg0: memref<1x1xf32>) attributes {bufsmith.inputs = [[dense<7.000000e+00> : tensor<1x1xf32>]]} {
    %0 = affine.for %arg1 = 0 to 2 iter_args(%arg2 = %arg0) -> (memref<1x1xf32>) {
      affine.yield %arg2 : memref<1x1xf32>
    }
    return
  }
}
