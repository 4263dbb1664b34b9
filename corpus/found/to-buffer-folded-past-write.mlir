// canonicalize folds a to_buffer of a writable to_tensor into the buffer
// itself. The analysis then misses that read, and overwrites the buffer before
// it.
// EXPECT: @main -> ([62.0]), argument #0 = [null], argument #1 = [14.0]
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in one-shot-bufferize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(canonicalize,one-shot-bufferize)"} {
  func.func @main(%arg0: memref<1xf32>, %arg1: memref<1xf32>) -> tensor<1xf32> attributes {bufsmith.inputs = [[dense<1.400000e+01> : tensor<1xf32>, dense<1.500000e+01> : tensor<1xf32>]]} {
    %c0 = arith.constant 0 : index
    %cst = arith.constant 6.200000e+01 : f32
    %0 = bufferization.to_tensor %arg0 restrict writable : memref<1xf32> to tensor<1xf32>
    %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<1xf32>) -> tensor<1xf32>
    %2 = bufferization.to_buffer %0 read_only : tensor<1xf32> to memref<1xf32, strided<[?], offset: ?>>
    %3 = memref.load %2[%c0] : memref<1xf32, strided<[?], offset: ?>>
    linalg.fill ins(%3 : f32) outs(%arg1 : memref<1xf32>)
    return %1 : tensor<1xf32>
  }
}
