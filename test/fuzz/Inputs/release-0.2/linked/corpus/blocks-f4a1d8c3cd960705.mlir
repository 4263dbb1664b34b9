module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops},func.func(buffer-hoisting))"} {
  func.func @main(%arg0: f32) attributes {bufsmith.inputs = [[2.010000e+02 : f32]]} {
    %cst = arith.constant 2.000000e+00 : f32
    %splat = tensor.splat %arg0 : tensor<4x4xf32>
    %0 = linalg.fill ins(%cst : f32) outs(%splat : tensor<4x4xf32>) -> tensor<4x4xf32>
    return
  }
}
