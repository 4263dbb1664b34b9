// Inserting a tensor into itself allocates, unless the source is a full-size
// slice of it.
// EXPECT: @main -> ([[6]])
// KNOWN-FAILURE: allocations
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})"} {
  func.func @main(%arg0: tensor<1x1xi32>) -> tensor<1x1xi32> attributes {bufsmith.inputs = [[dense<6> : tensor<1x1xi32>]]} {
    %inserted_slice = tensor.insert_slice %arg0 into %arg0[0, 0] [1, 1] [1, 1] {bufsmith.twin = {operand = 0 : i64, rewrite = "no-op-slice"}} : tensor<1x1xi32> into tensor<1x1xi32>
    return %inserted_slice : tensor<1x1xi32>
  }
}
