// A map uses one of its inputs as the init, which is safe to do in place.
// EXPECT: @main -> ([5, 12, 21, 32])
// BUDGET: allocations=1 copies=1 peak-bytes=16

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> tensor<4xi32> {
    %a_data = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
    %a = bufferization.alloc_tensor() copy(%a_data) : tensor<4xi32>
    %b = arith.constant dense<[5, 6, 7, 8]> : tensor<4xi32>
    %r = linalg.map { arith.muli } ins(%a, %b : tensor<4xi32>, tensor<4xi32>) outs(%a : tensor<4xi32>)
    return %r : tensor<4xi32>
  }
}
