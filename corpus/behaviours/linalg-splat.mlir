// A dynamically sized tensor.splat, which bufferizes through linalg.map, is
// written to while it is still live.
// EXPECT: @main -> ([6, 1, 6], [6, 6, 6])
// BUDGET: allocations=2 copies=1 peak-bytes=24

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> (tensor<?xi32>, tensor<?xi32>) {
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %one = arith.constant 1 : i32
    %six = arith.constant 6 : i32
    %s = tensor.splat %six[%c3] : tensor<?xi32>
    %r = tensor.insert %one into %s[%c1] : tensor<?xi32>
    return %r, %s : tensor<?xi32>, tensor<?xi32>
  }
}
