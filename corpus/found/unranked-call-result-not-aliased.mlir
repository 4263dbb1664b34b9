// The analysis of a function records aliases only between ranked arguments and
// ranked results, so a caller overwrites an argument that came back unranked.
// wrong-result: one-shot-bufferize: wrong value; with a view, func.call
// EXPECT: @main -> (4.0)
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in one-shot-bufferize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})"} {
  func.func private @f2(%arg0: tensor<f32>) -> tensor<*xf32> {
    %cast = tensor.cast %arg0 : tensor<f32> to tensor<*xf32>
    return %cast : tensor<*xf32>
  }
  func.func @main(%arg0: tensor<f32>) -> tensor<*xf32> attributes {bufsmith.inputs = [[4.000000e+00 : f32]]} {
    %cst = arith.constant 6.300000e+01 : f32
    %0 = call @f2(%arg0) : (tensor<f32>) -> tensor<*xf32>
    %1 = linalg.fill ins(%cst : f32) outs(%arg0 : tensor<f32>) -> tensor<f32>
    return %0 : tensor<*xf32>
  }
}
