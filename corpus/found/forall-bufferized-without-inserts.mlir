// With a dialect-filter that has scf but not tensor, scf.forall loses its
// shared outputs while its inserts still need them.
// EXPECT: @main -> ()
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in one-shot-bufferize: 'tensor.parallel_insert_slice' op may only insert into an output block argument
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{dialect-filter=scf,bufferization})"} {
  func.func @main() {
    %cst = arith.constant dense<[3, 4]> : tensor<2xi32>
    %cst_0 = arith.constant dense<[[3, 4], [203, 5]]> : tensor<2x2xi32>
    %0 = scf.forall (%arg0) in (2) shared_outs(%arg1 = %cst_0) -> (tensor<2x2xi32>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %cst into %arg1[%arg0, 0] [1, 2] [1, 1] : tensor<2xi32> into tensor<2x2xi32>
      }
    }
    return
  }
}
