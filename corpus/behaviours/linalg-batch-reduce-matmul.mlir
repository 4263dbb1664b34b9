// A batch_reduce_matmul accumulates into a slice of its own left operand.
// EXPECT: @main -> ([[16, 19], [26, 27]])
// BUDGET: allocations=2 copies=2 peak-bytes=48

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> tensor<2x2xi32> {
    %a_data = arith.constant dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : tensor<2x2x2xi32>
    %a = bufferization.alloc_tensor() copy(%a_data) : tensor<2x2x2xi32>
    %b = arith.constant dense<[[[1, 0], [2, 1]], [[0, 1], [1, 1]]]> : tensor<2x2x2xi32>
    %init = tensor.extract_slice %a[1, 0, 0] [1, 2, 2] [1, 1, 1] : tensor<2x2x2xi32> to tensor<2x2xi32>
    %r = linalg.batch_reduce_matmul ins(%a, %b : tensor<2x2x2xi32>, tensor<2x2x2xi32>) outs(%init : tensor<2x2xi32>) -> tensor<2x2xi32>
    return %r : tensor<2x2xi32>
  }
}
