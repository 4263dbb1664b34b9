// A column reduction accumulates into the last row of its own input.
// EXPECT: @main -> ([9, 12, 15])
// BUDGET: allocations=2 copies=2 peak-bytes=36

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> tensor<3xi32> {
    %a_data = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
    %a = bufferization.alloc_tensor() copy(%a_data) : tensor<2x3xi32>
    %init = tensor.extract_slice %a[1, 0] [1, 3] [1, 1] : tensor<2x3xi32> to tensor<3xi32>
    %r = linalg.reduce { arith.addi } ins(%a : tensor<2x3xi32>) outs(%init : tensor<3xi32>) dimensions = [0]
    return %r : tensor<3xi32>
  }
}
