// Another symptom of return-cast-static-shape-dropped: the caller reshapes the
// result.
// EXPECT: @main -> ()
// KNOWN-FAILURE: memory
// SYMPTOM: memory in one-shot-bufferize: buffer contradicts its type
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})"} {
  func.func private @f2(%arg0: tensor<*xi32>) -> tensor<1x4xi32> {
    %cast = tensor.cast %arg0 : tensor<*xi32> to tensor<1x4xi32>
    return %cast : tensor<1x4xi32>
  }
  func.func @main(%arg0: tensor<1x4xi32>) attributes {bufsmith.inputs = [[dense<[[14, 15, 16, 17]]> : tensor<1x4xi32>]]} {
    %cst = arith.constant dense<2> : tensor<2xindex>
    %c1 = arith.constant 1 : index
    %cast = tensor.cast %arg0 : tensor<1x4xi32> to tensor<*xi32>
    %0 = call @f2(%cast) : (tensor<*xi32>) -> tensor<1x4xi32>
    %reshape = tensor.reshape %0(%cst) : (tensor<1x4xi32>, tensor<2xindex>) -> tensor<2x2xi32>
    %extracted = tensor.extract %reshape[%c1, %c1] : tensor<2x2xi32>
    return
  }
}
