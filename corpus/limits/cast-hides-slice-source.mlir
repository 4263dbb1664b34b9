// An identity cast of the source keeps a tensor.extract_slice from matching its
// tensor.insert_slice.
// EXPECT: @main -> ([15.0, 15.0])
// KNOWN-FAILURE: allocations
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})"} {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> attributes {bufsmith.inputs = [[dense<1.500000e+01> : tensor<2xf32>]]} {
    %extracted_slice = tensor.extract_slice %arg0[1] [1] [1] {bufsmith.twin = {operand = 0 : i64, rewrite = "identity-cast"}} : tensor<2xf32> to tensor<f32>
    %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[1] [1] [1] : tensor<f32> into tensor<2xf32>
    return %inserted_slice : tensor<2xf32>
  }
}
