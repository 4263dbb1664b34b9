// foldReshapeOp assumes that a collapse and an expand restore a single dynamic
// size, which is false beside a size of 0.
// EXPECT: @main -> ([])
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in empty-tensor-to-alloc-tensor: wrong shape
module attributes {bufsmith.pipeline = "builtin.module(empty-tensor-to-alloc-tensor)"} {
  func.func @main(%arg0: tensor<?x0xi32>) -> tensor<?x0xi32> attributes {bufsmith.inputs = [[dense<> : tensor<3x0xi32>]]} {
    %c0 = arith.constant 0 : index
    %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<?x0xi32> into tensor<?xi32>
    %expanded = tensor.expand_shape %collapsed [[0, 1]] output_shape [%c0, 0] : tensor<?xi32> into tensor<?x0xi32>
    return %expanded : tensor<?x0xi32>
  }
}
