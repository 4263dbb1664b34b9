// A tensor that starts two iter_args needs one more buffer than a full-size
// slice of it.
// EXPECT: @main -> ([12.0], [12.0])
// KNOWN-FAILURE: allocations
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops})"} {
  func.func @main(%arg0: tensor<1xf32>) -> (tensor<1xf32>, tensor<1xf32>) attributes {bufsmith.inputs = [[dense<1.200000e+01> : tensor<1xf32>]]} {
    %c0 = arith.constant 0 : index
    %c6_i32 = arith.constant 6 : i32
    %c3_i32 = arith.constant 3 : i32
    %0 = arith.index_cast %c0 : index to i32
    %1:2 = scf.for %arg1 = %0 to %c6_i32 step %c3_i32 iter_args(%arg2 = %arg0, %arg3 = %arg0) -> (tensor<1xf32>, tensor<1xf32>)  : i32 {
      scf.yield %arg2, %arg2 : tensor<1xf32>, tensor<1xf32>
    } {bufsmith.twin = {operand = 4 : i64, rewrite = "no-op-slice"}}
    return %1#1, %1#0 : tensor<1xf32>, tensor<1xf32>
  }
}
