// getDefaultTypeSizeInBits reads the last dimension of a vector of rank 0.
// EXPECT: @main -> ()
// KNOWN-FAILURE: crash
// SYMPTOM: crash in promote-buffers-to-stack: mlir::DataLayout::getTypeSizeInBits < PromoteBuffersToStackPass::runOnOperation
module attributes {bufsmith.pipeline = "builtin.module(func.func(promote-buffers-to-stack))"} {
  func.func @main() {
    %alloc = memref.alloc() : memref<vector<f32>>
    return
  }
}
