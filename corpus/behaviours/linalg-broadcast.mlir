// A broadcast spreads a row of its own init along the columns.
// EXPECT: @main -> ([[1, 1], [2, 2]])
// BUDGET: allocations=2 copies=2 peak-bytes=24

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> tensor<2x2xi32> {
    %a_data = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
    %a = bufferization.alloc_tensor() copy(%a_data) : tensor<2x2xi32>
    %row = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xi32> to tensor<2xi32>
    %r = linalg.broadcast ins(%row : tensor<2xi32>) outs(%a : tensor<2x2xi32>) dimensions = [1]
    return %r : tensor<2x2xi32>
  }
}
