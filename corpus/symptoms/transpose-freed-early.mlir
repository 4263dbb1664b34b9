// Another symptom of transpose-not-a-view, in optimize-allocation-liveness.
// EXPECT: @main -> (2.0)
// KNOWN-FAILURE: memory
// SYMPTOM: memory in optimize-allocation-liveness: use after free
module attributes {bufsmith.pipeline = "builtin.module(ownership-based-buffer-deallocation,buffer-deallocation-simplification,bufferization-lower-deallocations,canonicalize,func.func(optimize-allocation-liveness))"} {
  func.func @main() -> f32 {
    %c0 = arith.constant 0 : index
    %cst = arith.constant 2.000000e+00 : f32
    %alloc = memref.alloc() : memref<1x1x1xf32>
    linalg.fill ins(%cst : f32) outs(%alloc : memref<1x1x1xf32>)
    %cast = memref.cast %alloc : memref<1x1x1xf32> to memref<1x1x1xf32, strided<[?, ?, ?], offset: ?>>
    %transpose = memref.transpose %cast (d0, d1, d2) -> (d0, d2, d1) : memref<1x1x1xf32, strided<[?, ?, ?], offset: ?>> to memref<1x1x1xf32, strided<[?, ?, ?], offset: ?>>
    %0 = memref.load %transpose[%c0, %c0, %c0] : memref<1x1x1xf32, strided<[?, ?, ?], offset: ?>>
    return %0 : f32
  }
}
