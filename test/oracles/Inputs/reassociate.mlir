// Split-K of a matmul that follows an activation. The compiler does what the schedule asks.
module attributes {transform.with_named_sequence} {
  func.func @layer(%x: tensor<4x10xf32>, %w: tensor<10x4xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
    %e = tensor.empty() : tensor<4x10xf32>
    %a = linalg.sqrt ins(%x : tensor<4x10xf32>) outs(%e : tensor<4x10xf32>) -> tensor<4x10xf32>
    %m = linalg.matmul ins(%a, %w : tensor<4x10xf32>, tensor<10x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
    return %m : tensor<4x4xf32>
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %mm = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %r:4 = transform.structured.tile_reduction_using_for %mm by tile_sizes = [0, 0, 5] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
