// getCombiningOps lists an insert once for each use of the shared output, so
// ForallOpIterArgsFolder erases it twice.
// EXPECT: @main -> ()
// KNOWN-FAILURE: crash
// SYMPTOM: crash in canonicalize: mlir::Operation::~Operation < ForallOpIterArgsFolder::matchAndRewrite
// SYMPTOM: crash in canonicalize: abort in mlir::RewriterBase::eraseOp < mlir::PatternApplicator::matchAndRewrite
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main() {
    %cst = arith.constant dense<11> : tensor<1x1xindex>
    %c0 = arith.constant 0 : index
    %0 = scf.forall (%arg0) in (%c0) shared_outs(%arg1 = %cst) -> (tensor<1x1xindex>) {
      %1 = bufferization.alloc_tensor() copy(%cst) : tensor<1x1xindex>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %arg1 into %arg1[0, 0] [1, 1] [1, 1] : tensor<1x1xindex> into tensor<1x1xindex>
      }
    }
    return
  }
}
