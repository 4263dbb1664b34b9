// The result of ml_program.global_load is the global's own buffer, and the
// analysis does not see that a later global_store overwrites it.
// EXPECT: @main -> (4.0), global @g0 = 2.0
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in one-shot-bufferize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})"} {
  ml_program.global private mutable @g0(dense<4.000000e+00> : tensor<f32>) : tensor<f32>
  func.func @main(%arg0: tensor<f32>) -> tensor<f32> attributes {bufsmith.inputs = [[2.000000e+00 : f32]]} {
    %g0 = ml_program.global_load @g0 : tensor<f32>
    ml_program.global_store @g0 = %arg0 : tensor<f32>
    return %g0 : tensor<f32>
  }
}
