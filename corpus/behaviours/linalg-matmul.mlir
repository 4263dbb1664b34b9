// A matmul with a transposed left operand, given by indexing_maps, accumulates
// into that same operand.
// EXPECT: @main -> ([[27, 32], [41, 48]])
// BUDGET: allocations=2 copies=2 peak-bytes=32

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> tensor<2x2xi32> {
    %a_data = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
    %a = bufferization.alloc_tensor() copy(%a_data) : tensor<2x2xi32>
    %b = arith.constant dense<[[5, 6], [7, 8]]> : tensor<2x2xi32>
    %r = linalg.matmul
        indexing_maps = [affine_map<(m, n, k) -> (k, m)>,
                         affine_map<(m, n, k) -> (k, n)>,
                         affine_map<(m, n, k) -> (m, n)>]
        ins(%a, %b : tensor<2x2xi32>, tensor<2x2xi32>) outs(%a : tensor<2x2xi32>) -> tensor<2x2xi32>
    return %r : tensor<2x2xi32>
  }
}
