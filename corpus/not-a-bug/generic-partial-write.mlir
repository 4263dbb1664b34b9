// Contract: a linalg.generic must write its whole output; this one writes only
// the diagonal, so the other elements are not kept when the output gets a new
// buffer.
// Reported as https://github.com/llvm/llvm-project/issues/94180
// EXPECT: @main -> ([[1, null], [null, 2]])
// BUDGET: allocations=1 copies=0 peak-bytes=16

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> tensor<2x2xi32> {
    %d = arith.constant dense<[1, 2]> : tensor<2xi32>
    %init = arith.constant dense<9> : tensor<2x2xi32>
    %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
        ins(%d : tensor<2xi32>) outs(%init : tensor<2x2xi32>) {
    ^bb0(%x: i32, %unused: i32):
      linalg.yield %x : i32
    } -> tensor<2x2xi32>
    return %r : tensor<2x2xi32>
  }
}
