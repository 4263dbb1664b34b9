// A contract with a transposed right operand accumulates into an init that is
// returned as well.
// EXPECT: @main -> ([[8, 10], [17, 22]], [[1, 1], [1, 1]])
// BUDGET: allocations=2 copies=2 peak-bytes=32

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> (tensor<2x2xi32>, tensor<2x2xi32>) {
    %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
    %b = arith.constant dense<[[1, 0, 2], [0, 3, 1]]> : tensor<2x3xi32>
    %init_data = arith.constant dense<1> : tensor<2x2xi32>
    %init = bufferization.alloc_tensor() copy(%init_data) : tensor<2x2xi32>
    %r = linalg.contract
        indexing_maps = [affine_map<(m, n, k) -> (m, k)>,
                         affine_map<(m, n, k) -> (n, k)>,
                         affine_map<(m, n, k) -> (m, n)>]
        ins(%a, %b : tensor<2x3xi32>, tensor<2x3xi32>) outs(%init : tensor<2x2xi32>) -> tensor<2x2xi32>
    return %r, %init : tensor<2x2xi32>, tensor<2x2xi32>
  }
}
