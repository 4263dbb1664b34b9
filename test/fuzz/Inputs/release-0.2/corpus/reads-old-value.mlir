// Reads the old value after an insert.
// EXPECT: @f -> ([6, 3, 4, 5], 2)
// EXPECT: @f -> ([11, 8, 9, 10], 7)
// EXPECT: @f -> ([16, 13, 14, 15], 12)
// BUDGET: allocations=3 copies=3 peak-bytes=16
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops},buffer-deallocation-pipeline)"} {
  func.func @f(%arg0: tensor<4xi32>, %arg1: i32) -> (tensor<4xi32>, i32) attributes {bufsmith.inputs = [[dense<[2, 3, 4, 5]> : tensor<4xi32>, 6 : i32], [dense<[7, 8, 9, 10]> : tensor<4xi32>, 11 : i32], [dense<[12, 13, 14, 15]> : tensor<4xi32>, 16 : i32]]} {
    %c0 = arith.constant 0 : index
    %inserted = tensor.insert %arg1 into %arg0[%c0] : tensor<4xi32>
    %extracted = tensor.extract %arg0[%c0] : tensor<4xi32>
    return %inserted, %extracted : tensor<4xi32>, i32
  }
}
