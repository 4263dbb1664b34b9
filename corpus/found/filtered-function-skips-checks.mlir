// With function boundaries and a dialect-filter without func, a body is
// bufferized but never checked, so materialize_in_destination writes to a
// read-only buffer.
// EXPECT: @main -> (), argument #0 = [[7]]
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in one-shot-bufferize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries dialect-filter=scf,bufferization})"} {
  func.func @main(%arg0: memref<1x1xi32>) attributes {bufsmith.inputs = [[dense<7> : tensor<1x1xi32>]]} {
    %cst = arith.constant dense<8> : tensor<1x1xi32>
    %0 = bufferization.to_tensor %arg0 restrict : memref<1x1xi32> to tensor<1x1xi32>
    %1 = bufferization.materialize_in_destination %cst in %0 : (tensor<1x1xi32>, tensor<1x1xi32>) -> tensor<1x1xi32>
    return
  }
}
