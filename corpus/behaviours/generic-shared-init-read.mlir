// Two results of one generic share an init that the body reads, so they need
// separate buffers.
// EXPECT: @main -> ([11, 22, 33, 44], [10, 40, 90, 160])
// BUDGET: allocations=2 copies=2 peak-bytes=32

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> (tensor<4xi32>, tensor<4xi32>) {
    %in = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
    %init_data = arith.constant dense<[10, 20, 30, 40]> : tensor<4xi32>
    %init = bufferization.alloc_tensor() copy(%init_data) : tensor<4xi32>
    %r:2 = linalg.generic {
        indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
        iterator_types = ["parallel"]}
        ins(%in : tensor<4xi32>) outs(%init, %init : tensor<4xi32>, tensor<4xi32>) {
    ^bb0(%x: i32, %o0: i32, %o1: i32):
      %p = arith.addi %x, %o0 : i32
      %q = arith.muli %x, %o1 : i32
      linalg.yield %p, %q : i32, i32
    } -> (tensor<4xi32>, tensor<4xi32>)
    return %r#0, %r#1 : tensor<4xi32>, tensor<4xi32>
  }
}
