// The end of an scf.forall body does not count as reading the shared outputs,
// so a write to one runs in place and reaches the result without being
// inserted.
// wrong-result: one-shot-bufferize: wrong value; with scf.forall
// EXPECT: @main -> ([[[11]]])
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in one-shot-bufferize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize)"} {
  func.func @main() -> tensor<1x1x1xi32> {
    %cst = arith.constant dense<11> : tensor<1x1x1xi32>
    %c0 = arith.constant 0 : index
    %c15_i32 = arith.constant 15 : i32
    %0 = scf.forall (%arg0, %arg1) = (0, 0) to (1, 1) step (3, 1) shared_outs(%arg2 = %cst) -> (tensor<1x1x1xi32>) {
      %inserted = tensor.insert %c15_i32 into %arg2[%c0, %c0, %c0] : tensor<1x1x1xi32>
      scf.forall.in_parallel {
      }
    }
    return %0 : tensor<1x1x1xi32>
  }
}
