// A write nested in the op that defines a value never conflicts with it, so the
// body of a linalg.generic overwrites the op's own output.
// EXPECT: @main -> ([[3.0, 3.0], [3.0, 3.0]])
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in one-shot-bufferize: wrong value
#map = affine_map<(d0, d1) -> (d0, d1)>
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})"} {
  func.func @main(%arg0: tensor<2x2xf32>) -> tensor<2x2xf32> attributes {bufsmith.inputs = [[dense<[[1.100000e+01, 1.200000e+01], [1.300000e+01, 1.400000e+01]]> : tensor<2x2xf32>]]} {
    %cst = arith.constant 2.020000e+02 : f32
    %cst_0 = arith.constant 3.000000e+00 : f32
    %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel"]} outs(%arg0 : tensor<2x2xf32>) {
    ^bb0(%out: f32):
      %1 = linalg.fill ins(%cst : f32) outs(%arg0 : tensor<2x2xf32>) -> tensor<2x2xf32>
      linalg.yield %cst_0 : f32
    } -> tensor<2x2xf32>
    return %0 : tensor<2x2xf32>
  }
}
