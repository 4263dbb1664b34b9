// An identity cast of the destination keeps a tensor.insert_slice from matching
// its tensor.extract_slice.
// EXPECT: @main -> ([[12]])
// KNOWN-FAILURE: allocations
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize)"} {
  func.func @main() -> tensor<1x1xi32> {
    %cst = arith.constant dense<12> : tensor<1x1xi32>
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = scf.for %arg0 = %c0 to %c1 step %c1 iter_args(%arg1 = %cst) -> (tensor<1x1xi32>) {
      %extracted_slice = tensor.extract_slice %arg1[0, %arg0] [1, 1] [1, 1] : tensor<1x1xi32> to tensor<1xi32>
      %inserted_slice = tensor.insert_slice %extracted_slice into %arg1[0, %arg0] [1, 1] [1, 1] {bufsmith.twin = {operand = 1 : i64, rewrite = "identity-cast"}} : tensor<1xi32> into tensor<1x1xi32>
      scf.yield %inserted_slice : tensor<1x1xi32>
    }
    return %0 : tensor<1x1xi32>
  }
}
