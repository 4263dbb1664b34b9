// defaultIsSmallAlloc converts the size of a scalable vector to a fixed number.
// EXPECT: @f2 -> ()
// KNOWN-FAILURE: crash
// SYMPTOM: crash in promote-buffers-to-stack: abort in PromoteBuffersToStackPass::runOnOperation
// SYMPTOM: crash in promote-buffers-to-stack: abort in no backtrace
module attributes {bufsmith.pipeline = "builtin.module(func.func(promote-buffers-to-stack))"} {
  func.func @f2() {
    %alloc = memref.alloc() : memref<1xvector<[1]xi32>>
    return
  }
}
