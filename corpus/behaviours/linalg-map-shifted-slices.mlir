// A map reads one slice of a tensor and writes an overlapping slice that starts
// one element later.
// EXPECT: @main -> ([2, 4, 6])
// BUDGET: allocations=2 copies=2 peak-bytes=28

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> tensor<3xi32> {
    %a_data = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
    %a = bufferization.alloc_tensor() copy(%a_data) : tensor<4xi32>
    %low = tensor.extract_slice %a[0] [3] [1] : tensor<4xi32> to tensor<3xi32>
    %high = tensor.extract_slice %a[1] [3] [1] : tensor<4xi32> to tensor<3xi32>
    %r = linalg.map { arith.addi } ins(%low, %low : tensor<3xi32>, tensor<3xi32>) outs(%high : tensor<3xi32>)
    return %r : tensor<3xi32>
  }
}
