// Another symptom of return-cast-static-shape-dropped: the caller returns the
// result.
// EXPECT: @main -> ([[39, 40, 15], [42, 43, 44]])
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in one-shot-bufferize: shapes do not match
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})"} {
  func.func private @f1(%arg0: tensor<*xi32>) -> tensor<2x3xi32> {
    %cast = tensor.cast %arg0 : tensor<*xi32> to tensor<2x3xi32>
    return %cast : tensor<2x3xi32>
  }
  func.func @main(%arg0: tensor<*xi32>) -> tensor<2x3xi32> attributes {bufsmith.inputs = [[dense<[[39, 40, 15], [42, 43, 44]]> : tensor<2x3xi32>]]} {
    %0 = call @f1(%arg0) : (tensor<*xi32>) -> tensor<2x3xi32>
    return %0 : tensor<2x3xi32>
  }
}
