// A generic adds a tensor to its own transpose with that tensor as the init, so
// it must not run in place.
// EXPECT: @main -> ([[2, 5], [5, 8]])
// BUDGET: allocations=2 copies=2 peak-bytes=32

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> tensor<2x2xi32> {
    %a_data = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
    %a = bufferization.alloc_tensor() copy(%a_data) : tensor<2x2xi32>
    %r = linalg.generic {
        indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
        iterator_types = ["parallel", "parallel"]}
        ins(%a : tensor<2x2xi32>) outs(%a : tensor<2x2xi32>) {
    ^bb0(%x: i32, %o: i32):
      %sum = arith.addi %x, %o : i32
      linalg.yield %sum : i32
    } -> tensor<2x2xi32>
    return %r : tensor<2x2xi32>
  }
}
