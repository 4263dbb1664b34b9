// Another symptom of collapse-zero-and-dynamic-size, in
// CollapseShapeOpMemRefCastFolder.
// EXPECT: @main -> ([]), argument #0 = [[], []]
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in canonicalize: 'memref.collapse_shape' op collapsed dim (_) must be dynamic if and only if reassociation group is dynamic
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main(%arg0: memref<?x?xf32, strided<[?, ?], offset: ?>>) -> memref<?xf32> attributes {bufsmith.inputs = [[dense<> : tensor<2x0xf32>]]} {
    %c0 = arith.constant 0 : index
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32, strided<[?, ?], offset: ?>>
    %alloc = memref.alloc(%dim, %c0) : memref<?x?xf32>
    %collapse_shape = memref.collapse_shape %alloc [[0, 1]] : memref<?x?xf32> into memref<?xf32>
    return %collapse_shape : memref<?xf32>
  }
}
