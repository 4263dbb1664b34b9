// Another symptom of generic-body-writes-own-init, in an scf.for that starts
// from tensor.empty.
// EXPECT: @main -> ([216])
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in one-shot-bufferize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize)"} {
  func.func @main() -> tensor<1xi32> {
    %c64_i32 = arith.constant 64 : i32
    %c0 = arith.constant 0 : index
    %c216_i32 = arith.constant 216 : i32
    %c1 = arith.constant 1 : index
    %0 = tensor.empty() : tensor<1xi32>
    %1 = scf.for %arg0 = %c0 to %c1 step %c1 iter_args(%arg1 = %0) -> (tensor<1xi32>) {
      %inserted = tensor.insert %c216_i32 into %arg1[%c0] : tensor<1xi32>
      %2 = linalg.fill ins(%c64_i32 : i32) outs(%0 : tensor<1xi32>) -> tensor<1xi32>
      scf.yield %inserted : tensor<1xi32>
    }
    return %1 : tensor<1xi32>
  }
}
