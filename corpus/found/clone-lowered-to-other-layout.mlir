// A clone becomes an allocation with the identity layout, cast to the clone's
// type. That cast is accepted wherever a stride is dynamic on either side.
// EXPECT: @main -> ([[[5, 6]], [[7, 8]]]), argument #0 = [[[5, 6]], [[7, 8]]]
// KNOWN-FAILURE: memory
// SYMPTOM: memory in convert-bufferization-to-memref: buffer contradicts its type
module attributes {bufsmith.pipeline = "builtin.module(ownership-based-buffer-deallocation,convert-bufferization-to-memref)"} {
  func.func @main(%arg0: memref<?x1x?xi32, strided<[1, ?, ?]>>) -> memref<?x1x?xi32, strided<[1, ?, ?]>> attributes {bufsmith.inputs = [[dense<[[[5, 6]], [[7, 8]]]> : tensor<2x1x2xi32>]]} {
    return %arg0 : memref<?x1x?xi32, strided<[1, ?, ?]>>
  }
}
