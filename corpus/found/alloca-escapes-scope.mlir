// A buffer that a memref.alloca_scope returns is promoted to an alloca inside
// that scope.
// EXPECT: @main -> ()
// KNOWN-FAILURE: memory
// SYMPTOM: memory in promote-buffers-to-stack: use after free
module attributes {bufsmith.pipeline = "builtin.module(func.func(promote-buffers-to-stack))"} {
  func.func @main() {
    %c0 = arith.constant 0 : index
    %cst = arith.constant 1.000000e+01 : f32
    %0 = memref.alloca_scope  -> (memref<1xf32>) {
      %alloc = memref.alloc() : memref<1xf32>
      memref.alloca_scope.return %alloc : memref<1xf32>
    }
    memref.store %cst, %0[%c0] : memref<1xf32>
    return
  }
}
