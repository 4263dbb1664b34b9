// Overwriting a tensor and inserting the result into it allocates, unless the
// write is to a full-size slice.
// EXPECT: @main -> ([63])
// KNOWN-FAILURE: allocations
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})"} {
  func.func @main(%arg0: tensor<1xi32>) -> tensor<1xi32> attributes {bufsmith.inputs = [[dense<10> : tensor<1xi32>]]} {
    %c63_i32 = arith.constant 63 : i32
    %extracted_slice = tensor.extract_slice %arg0[0] [1] [1] : tensor<1xi32> to tensor<1xi32>
    %0 = linalg.fill {bufsmith.twin = {operand = 1 : i64, rewrite = "without-no-op-slice"}} ins(%c63_i32 : i32) outs(%extracted_slice : tensor<1xi32>) -> tensor<1xi32>
    %inserted_slice = tensor.insert_slice %0 into %arg0[0] [1] [1] : tensor<1xi32> into tensor<1xi32>
    return %inserted_slice : tensor<1xi32>
  }
}
