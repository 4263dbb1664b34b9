// Two fills share one dynamically sized init and both results stay live.
// EXPECT: @main -> ([[4, 4, 4], [4, 4, 4]], [[7, 7, 7], [7, 7, 7]])
// BUDGET: allocations=2 copies=0 peak-bytes=48

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> (tensor<2x?xi32>, tensor<2x?xi32>) {
    %c3 = arith.constant 3 : index
    %four = arith.constant 4 : i32
    %seven = arith.constant 7 : i32
    %e = tensor.empty(%c3) : tensor<2x?xi32>
    %p = linalg.fill ins(%four : i32) outs(%e : tensor<2x?xi32>) -> tensor<2x?xi32>
    %q = linalg.fill ins(%seven : i32) outs(%e : tensor<2x?xi32>) -> tensor<2x?xi32>
    return %p, %q : tensor<2x?xi32>, tensor<2x?xi32>
  }
}
