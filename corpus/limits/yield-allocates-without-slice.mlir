// A yielded tensor needs one more buffer than a full-size slice of it.
// EXPECT: @main -> ([[13.0]])
// KNOWN-FAILURE: allocations
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})"} {
  func.func @main(%arg0: tensor<1x1xf32>) -> tensor<1x1xf32> attributes {bufsmith.inputs = [[dense<1.200000e+01> : tensor<1x1xf32>]]} {
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<1.300000e+01> : tensor<1x1xf32>
    %false = arith.constant false
    %0 = scf.if %false -> (tensor<1x1xf32>) {
      scf.yield {bufsmith.twin = {operand = 0 : i64, rewrite = "no-op-slice"}} %arg0 : tensor<1x1xf32>
    } else {
      scf.yield %cst : tensor<1x1xf32>
    }
    %extracted = tensor.extract %0[%c0, %c0] : tensor<1x1xf32>
    %1 = linalg.fill ins(%extracted : f32) outs(%arg0 : tensor<1x1xf32>) -> tensor<1x1xf32>
    return %1 : tensor<1x1xf32>
  }
}
