// memref.transpose lacks ViewLikeOpInterface, so a buffer that lives on through
// it is moved to the stack, or freed early by optimize-allocation-liveness.
// Reported as https://github.com/llvm/llvm-project/pull/215331
// memory: promote-buffers-to-stack: use after free; with memref.alloc
// UPSTREAM: https://github.com/llvm/llvm-project/pull/215331
// EXPECT: @main -> ([[12, 12, 12], [12, 12, 12], [12, 12, 12]])
// KNOWN-FAILURE: memory
// SYMPTOM: memory in promote-buffers-to-stack: use after free
module attributes {bufsmith.pipeline = "builtin.module(func.func(promote-buffers-to-stack))"} {
  func.func @main() -> memref<3x3xi32, strided<[1, 3]>> {
    %c12_i32 = arith.constant 12 : i32
    %alloc = memref.alloc() : memref<3x3xi32>
    linalg.fill ins(%c12_i32 : i32) outs(%alloc : memref<3x3xi32>)
    %transpose = memref.transpose %alloc (d0, d1) -> (d1, d0) : memref<3x3xi32> to memref<3x3xi32, strided<[1, 3]>>
    return %transpose : memref<3x3xi32, strided<[1, 3]>>
  }
}
