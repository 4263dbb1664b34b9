// A row reduction accumulates into an init that is returned as well.
// EXPECT: @main -> ([16, 35], [10, 20])
// BUDGET: allocations=2 copies=2 peak-bytes=16

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> (tensor<2xi32>, tensor<2xi32>) {
    %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
    %init_data = arith.constant dense<[10, 20]> : tensor<2xi32>
    %init = bufferization.alloc_tensor() copy(%init_data) : tensor<2xi32>
    %r = linalg.generic {
        indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
        iterator_types = ["parallel", "reduction"]}
        ins(%a : tensor<2x3xi32>) outs(%init : tensor<2xi32>) {
    ^bb0(%x: i32, %acc: i32):
      %sum = arith.addi %x, %acc : i32
      linalg.yield %sum : i32
    } -> tensor<2xi32>
    return %r, %init : tensor<2xi32>, tensor<2xi32>
  }
}
