// Another symptom of generic-body-writes-own-init, in an scf.forall that starts
// from tensor.empty.
// EXPECT: @main -> ([[69]])
// KNOWN-FAILURE: memory
// SYMPTOM: memory in one-shot-bufferize: uninitialised data
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize)"} {
  func.func @main() -> tensor<1x1xi32> {
    %c69_i32 = arith.constant 69 : i32
    %c0 = arith.constant 0 : index
    %0 = tensor.empty() : tensor<1x1xi32>
    %1:2 = scf.forall (%arg0) = (0) to (3) step (4) shared_outs(%arg1 = %0, %arg2 = %0) -> (tensor<1x1xi32>, tensor<1x1xi32>) {
      %2 = linalg.fill ins(%c69_i32 : i32) outs(%arg1 : tensor<1x1xi32>) -> tensor<1x1xi32>
      %cast = tensor.cast %0 : tensor<1x1xi32> to tensor<?x?xi32>
      %extracted = tensor.extract %cast[%c0, %c0] : tensor<?x?xi32>
      %3 = linalg.fill ins(%extracted : i32) outs(%cast : tensor<?x?xi32>) -> tensor<?x?xi32>
      %extracted_0 = tensor.extract %3[%c0, %c0] : tensor<?x?xi32>
      %4 = linalg.fill ins(%extracted_0 : i32) outs(%0 : tensor<1x1xi32>) -> tensor<1x1xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %2 into %arg2[%arg0, 0] [1, 1] [1, 1] : tensor<1x1xi32> into tensor<1x1xi32>
      }
    }
    return %1#1 : tensor<1x1xi32>
  }
}
