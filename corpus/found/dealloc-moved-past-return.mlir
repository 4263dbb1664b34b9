// A call's scalar result counts as an alias of its buffer operand, so the
// dealloc is moved after the return of that scalar.
// EXPECT: @main -> (0)
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in optimize-allocation-liveness: 'func.return' op must be the last operation in the parent block
module attributes {bufsmith.pipeline = "builtin.module(ownership-based-buffer-deallocation,buffer-deallocation-simplification,bufferization-lower-deallocations,canonicalize,func.func(optimize-allocation-liveness))"} {
  func.func private @f1(%arg0: memref<1x1xi32>) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    return %c0_i32 : i32
  }
  func.func @main() -> i32 {
    %alloc = memref.alloc() : memref<1x1xi32>
    %0 = call @f1(%alloc) : (memref<1x1xi32>) -> i32
    return %0 : i32
  }
}
