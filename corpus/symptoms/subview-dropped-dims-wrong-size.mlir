// Another symptom of subview-dropped-dims-from-source: the fold of memref.dim
// gives the size of another dimension.
// EXPECT: @main -> ()
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in canonicalize: undefined behaviour
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize,canonicalize)"} {
  func.func @main(%arg0: index, %arg1: index, %arg2: index, %arg3: tensor<1x?x1x?x1xf32>) attributes {bufsmith.inputs = [[0 : index, 2 : index, 1 : index, dense<[[[[[2.020000e+02], [2.040000e+02]]], [[[2.060000e+02], [2.080000e+02]]]]]> : tensor<1x2x1x2x1xf32>]]} {
    %c0 = arith.constant 0 : index
    %cst = arith.constant 6.100000e+01 : f32
    %extracted_slice = tensor.extract_slice %arg3[0, 0, %arg0, %arg0, 0] [1, %arg1, 1, 1, 1] [1, 1, 1, 1, %arg2] : tensor<1x?x1x?x1xf32> to tensor<1x?xf32>
    %inserted = tensor.insert %cst into %extracted_slice[%c0, %c0] : tensor<1x?xf32>
    return
  }
}
