// Another symptom of call-result-constant-written: two results of a call are
// one buffer.
// EXPECT: @main -> ([[14.0]])
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in one-shot-bufferize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})"} {
  func.func private @f1(%arg0: tensor<1x1xf32>) -> (tensor<*xf32>, tensor<1x1xf32>, tensor<1x1xf32>) {
    %cast = tensor.cast %arg0 : tensor<1x1xf32> to tensor<*xf32>
    return %cast, %arg0, %arg0 : tensor<*xf32>, tensor<1x1xf32>, tensor<1x1xf32>
  }
  func.func @main() -> tensor<1x1xf32> {
    %cst = arith.constant dense<1.400000e+01> : tensor<1x1xf32>
    %cst_0 = arith.constant 6.600000e+01 : f32
    %0:3 = call @f1(%cst) : (tensor<1x1xf32>) -> (tensor<*xf32>, tensor<1x1xf32>, tensor<1x1xf32>)
    %1 = linalg.fill ins(%cst_0 : f32) outs(%0#1 : tensor<1x1xf32>) -> tensor<1x1xf32>
    return %0#2 : tensor<1x1xf32>
  }
}
