// Two results of one generic share a tensor.empty init that the body never
// reads, and still need separate buffers.
// EXPECT: @main -> ([2, 4, 6, 8], [1, 4, 9, 16])
// BUDGET: allocations=2 copies=0 peak-bytes=32

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> (tensor<4xi32>, tensor<4xi32>) {
    %in = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
    %init = tensor.empty() : tensor<4xi32>
    %r:2 = linalg.generic {
        indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
        iterator_types = ["parallel"]}
        ins(%in : tensor<4xi32>) outs(%init, %init : tensor<4xi32>, tensor<4xi32>) {
    ^bb0(%x: i32, %o0: i32, %o1: i32):
      %p = arith.addi %x, %x : i32
      %q = arith.muli %x, %x : i32
      linalg.yield %p, %q : i32, i32
    } -> (tensor<4xi32>, tensor<4xi32>)
    return %r#0, %r#1 : tensor<4xi32>, tensor<4xi32>
  }
}
