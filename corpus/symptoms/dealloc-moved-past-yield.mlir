// Another symptom of dealloc-moved-past-return, for a scalar that a loop
// yields.
// EXPECT: @main -> (), argument #0 = [[18]]
// KNOWN-FAILURE: crash
// SYMPTOM: crash in optimize-allocation-liveness: mlir::Operation::isProperAncestor < OptimizeAllocationLiveness::runOnOperation
module attributes {bufsmith.pipeline = "builtin.module(ownership-based-buffer-deallocation,buffer-deallocation-simplification,bufferization-lower-deallocations,canonicalize,func.func(optimize-allocation-liveness))"} {
  func.func private @f1(%arg0: memref<1xi32, strided<[?], offset: ?>>) -> i32 {
    %c18_i32 = arith.constant 18 : i32
    return %c18_i32 : i32
  }
  func.func @main(%arg0: memref<1x1xi32>) attributes {bufsmith.inputs = [[dense<18> : tensor<1x1xi32>]]} {
    %c19_i32 = arith.constant 19 : i32
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %0 = scf.for %arg1 = %c1 to %c3 step %c1 iter_args(%arg2 = %c19_i32) -> (i32) {
      %alloc = memref.alloc() : memref<1xi32>
      %cast = memref.cast %alloc : memref<1xi32> to memref<1xi32, strided<[?], offset: ?>>
      %1 = func.call @f1(%cast) : (memref<1xi32, strided<[?], offset: ?>>) -> i32
      scf.yield %1 : i32
    }
    linalg.fill ins(%0 : i32) outs(%arg0 : memref<1x1xi32>)
    return
  }
}
