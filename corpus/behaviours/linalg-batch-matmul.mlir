// One tensor is both inputs and the init of a batch_matmul.
// EXPECT: @main -> ([[[8, 12], [18, 26]], [[72, 84], [98, 114]]])
// BUDGET: allocations=2 copies=2 peak-bytes=64

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> tensor<2x2x2xi32> {
    %a_data = arith.constant dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : tensor<2x2x2xi32>
    %a = bufferization.alloc_tensor() copy(%a_data) : tensor<2x2x2xi32>
    %r = linalg.batch_matmul ins(%a, %a : tensor<2x2x2xi32>, tensor<2x2x2xi32>) outs(%a : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
    return %r : tensor<2x2x2xi32>
  }
}
