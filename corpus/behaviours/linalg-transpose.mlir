// A square transpose uses its own input as the init, so it must not run in
// place.
// EXPECT: @main -> ([[1, 3], [2, 4]])
// BUDGET: allocations=2 copies=1 peak-bytes=32

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> tensor<2x2xi32> {
    %a_data = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
    %a = bufferization.alloc_tensor() copy(%a_data) : tensor<2x2xi32>
    %r = linalg.transpose ins(%a : tensor<2x2xi32>) outs(%a : tensor<2x2xi32>) permutation = [1, 0]
    return %r : tensor<2x2xi32>
  }
}
