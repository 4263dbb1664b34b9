// In the graph region of scf.forall.in_parallel each op dominates every other,
// so a read counts as done before an insert that is emitted ahead of it.
// EXPECT: @main -> ([12.0, 13.0])
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in one-shot-bufferize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize)"} {
  func.func @main() -> tensor<2xf32> {
    %cst = arith.constant dense<[1.200000e+01, 1.300000e+01]> : tensor<2xf32>
    %cst_0 = arith.constant dense<1.400000e+01> : tensor<1xf32>
    %0:2 = scf.forall (%arg0) in (2) shared_outs(%arg1 = %cst, %arg2 = %cst) -> (tensor<2xf32>, tensor<2xf32>) {
      %extracted_slice = tensor.extract_slice %arg1[%arg0] [1] [1] : tensor<2xf32> to tensor<1xf32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %cst_0 into %arg1[%arg0] [1] [1] : tensor<1xf32> into tensor<2xf32>
        tensor.parallel_insert_slice %extracted_slice into %arg2[%arg0] [1] [1] : tensor<1xf32> into tensor<2xf32>
      }
    }
    return %0#1 : tensor<2xf32>
  }
}
