// The analysis assumes that a write outside the block of a block argument
// cannot conflict with a read of it, which is false in the blocks that follow.
// EXPECT: @main -> ([[10, 11], [12, 13], [14, 15], [16, 17]])
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in one-shot-bufferize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})"} {
  func.func @main(%arg0: tensor<4x2xi32>) -> tensor<4x2xi32> attributes {bufsmith.inputs = [[dense<[[10, 11], [12, 13], [14, 15], [16, 17]]> : tensor<4x2xi32>]]} {
    %c9_i32 = arith.constant 9 : i32
    %c0 = arith.constant 0 : index
    cf.br ^bb1
  ^bb1:  // pred: ^bb0
    %inserted = tensor.insert %c9_i32 into %arg0[%c0, %c0] : tensor<4x2xi32>
    return %arg0 : tensor<4x2xi32>
  }
}
