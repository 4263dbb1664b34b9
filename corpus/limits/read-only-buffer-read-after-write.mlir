// A tensor is overwritten in place while its read-only to_buffer is still to be
// read. The analysis does not follow buffers.
// EXPECT: @main -> (), argument #1 = 13
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in one-shot-bufferize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})"} {
  func.func @main(%arg0: tensor<4xi32>, %arg1: memref<i32>) attributes {bufsmith.inputs = [[dense<[13, 14, 15, 16]> : tensor<4xi32>, 17 : i32]]} {
    %c12_i32 = arith.constant 12 : i32
    %c0 = arith.constant 0 : index
    %0 = bufferization.to_buffer %arg0 read_only : tensor<4xi32> to memref<4xi32, strided<[?], offset: ?>>
    %1 = linalg.fill ins(%c12_i32 : i32) outs(%arg0 : tensor<4xi32>) -> tensor<4xi32>
    %2 = memref.load %0[%c0] : memref<4xi32, strided<[?], offset: ?>>
    memref.store %2, %arg1[] : memref<i32>
    return
  }
}
