module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops analysis-heuristic=bottom-up-from-terminators})"} {
  func.func @main() -> tensor<2x2x?x1xf32> {
    %cst = arith.constant dense<2.000000e+00> : tensor<2x2x2x1xf32>
    %cast = tensor.cast %cst : tensor<2x2x2x1xf32> to tensor<2x2x?x1xf32>
    %0 = linalg.abs ins(%cast : tensor<2x2x?x1xf32>) outs(%cast : tensor<2x2x?x1xf32>) -> tensor<2x2x?x1xf32>
    return %0 : tensor<2x2x?x1xf32>
  }
}
