// A generic over dynamic shapes gives two results, one of them through a
// transposed map with swapped sizes.
// EXPECT: @main -> ([[2, 4, 6], [8, 10, 12]], [[1, 16], [4, 25], [9, 36]])
// BUDGET: allocations=2 copies=0 peak-bytes=48

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func private @both(%in: tensor<?x?xi32>) -> (tensor<?x?xi32>, tensor<?x?xi32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %rows = tensor.dim %in, %c0 : tensor<?x?xi32>
    %cols = tensor.dim %in, %c1 : tensor<?x?xi32>
    %e0 = tensor.empty(%rows, %cols) : tensor<?x?xi32>
    %e1 = tensor.empty(%cols, %rows) : tensor<?x?xi32>
    %r:2 = linalg.generic {
        indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>],
        iterator_types = ["parallel", "parallel"]}
        ins(%in : tensor<?x?xi32>) outs(%e0, %e1 : tensor<?x?xi32>, tensor<?x?xi32>) {
    ^bb0(%x: i32, %o0: i32, %o1: i32):
      %twice = arith.addi %x, %x : i32
      %square = arith.muli %x, %x : i32
      linalg.yield %twice, %square : i32, i32
    } -> (tensor<?x?xi32>, tensor<?x?xi32>)
    return %r#0, %r#1 : tensor<?x?xi32>, tensor<?x?xi32>
  }

  func.func @main() -> (tensor<?x?xi32>, tensor<?x?xi32>) {
    %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
    %d = tensor.cast %a : tensor<2x3xi32> to tensor<?x?xi32>
    %r:2 = func.call @both(%d) : (tensor<?x?xi32>) -> (tensor<?x?xi32>, tensor<?x?xi32>)
    return %r#0, %r#1 : tensor<?x?xi32>, tensor<?x?xi32>
  }
}
