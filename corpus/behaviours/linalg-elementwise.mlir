// An elementwise add broadcasts the first row of its own init over all rows.
// EXPECT: @main -> ([[2, 4, 6], [5, 7, 9]])
// BUDGET: allocations=2 copies=2 peak-bytes=36

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> tensor<2x3xi32> {
    %a_data = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
    %a = bufferization.alloc_tensor() copy(%a_data) : tensor<2x3xi32>
    %row = tensor.extract_slice %a[0, 0] [1, 3] [1, 1] : tensor<2x3xi32> to tensor<3xi32>
    %r = linalg.elementwise kind=#linalg.elementwise_kind<add>
        indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>]
        ins(%a, %row : tensor<2x3xi32>, tensor<3xi32>) outs(%a : tensor<2x3xi32>) -> tensor<2x3xi32>
    return %r : tensor<2x3xi32>
  }
}
