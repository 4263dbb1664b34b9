// In a parallel loop, a write allocates unless it is to a full-size slice of
// its destination.
// EXPECT: @main -> ([17])
// KNOWN-FAILURE: allocations
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize)"} {
  func.func @main() -> tensor<1xindex> {
    %cst = arith.constant dense<17> : tensor<1xindex>
    %c0 = arith.constant 0 : index
    %0:2 = scf.forall (%arg0) in (1) shared_outs(%arg1 = %cst, %arg2 = %cst) -> (tensor<1xindex>, tensor<1xindex>) {
      %extracted_slice = tensor.extract_slice %arg2[%c0] [1] [1] : tensor<1xindex> to tensor<1xindex>
      %inserted = tensor.insert %c0 into %extracted_slice[%c0] {bufsmith.twin = {operand = 1 : i64, rewrite = "without-no-op-slice"}} : tensor<1xindex>
      %inserted_slice = tensor.insert_slice %inserted into %arg2[%c0] [1] [1] : tensor<1xindex> into tensor<1xindex>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %inserted_slice into %arg2[0] [1] [1] : tensor<1xindex> into tensor<1xindex>
      }
    }
    return %0#0 : tensor<1xindex>
  }
}
