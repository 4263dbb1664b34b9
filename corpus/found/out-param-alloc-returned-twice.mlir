// hoist-static-allocs erases a returned allocation, and uses it again if it is
// returned twice.
// Reported as https://github.com/llvm/llvm-project/issues/219492
// UPSTREAM: https://github.com/llvm/llvm-project/issues/219492
// EXPECT: @main -> ()
// KNOWN-FAILURE: crash
// SYMPTOM: crash in buffer-results-to-out-params: mlir::BaseMemRefType::hasRank < mlir::bufferization::promoteBufferResultsToOutParams
module attributes {bufsmith.pipeline = "builtin.module(buffer-results-to-out-params{hoist-static-allocs})"} {
  func.func private @f1() -> (memref<1xi32>, memref<1xi32>) {
    %alloc = memref.alloc() : memref<1xi32>
    return %alloc, %alloc : memref<1xi32>, memref<1xi32>
  }
  func.func @main() {
    return
  }
}
