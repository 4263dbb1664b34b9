// ReplaceStaticShapeDims rebuilds an alloc_tensor without its memory_space.
// EXPECT: @main -> ()
// KNOWN-FAILURE: memory
// SYMPTOM: memory in canonicalize: wrong memory space
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main() {
    %c0 = arith.constant 0 : index
    %0 = bufferization.alloc_tensor(%c0) {memory_space = 1 : i64} : tensor<?xf32>
    return
  }
}
