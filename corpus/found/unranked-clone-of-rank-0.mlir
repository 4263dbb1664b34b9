// A clone folds a cast from rank 0 away, and the lowering of its unranked
// result then applies memref.dim to that source.
// EXPECT: @main -> (8), argument #0 = 8
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in convert-bufferization-to-memref: 'memref.dim' op operand _ must be unranked.memref of any type values or non_-ranked.memref of any type values, but got _
module attributes {bufsmith.pipeline = "builtin.module(ownership-based-buffer-deallocation,convert-bufferization-to-memref)"} {
  func.func @main(%arg0: memref<i32>) -> memref<*xi32> attributes {bufsmith.inputs = [[8 : i32]]} {
    %cast = memref.cast %arg0 : memref<i32> to memref<*xi32>
    return %cast : memref<*xi32>
  }
}
