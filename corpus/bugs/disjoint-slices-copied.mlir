// Writing the low half of a tensor gets a buffer of its own because the high
// half is read later, although the halves share no element.
// Reported as https://github.com/llvm/llvm-project/pull/224184
// EXPECT: @main -> ([5.0, 5.0, 1.0, 1.0], 1.0)
// BUDGET: allocations=2 copies=1 peak-bytes=24

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> (tensor<4xf32>, f32) {
    %c1 = arith.constant 1 : index
    %one = arith.constant 1.0 : f32
    %five = arith.constant 5.0 : f32
    %e = tensor.empty() : tensor<4xf32>
    %t = linalg.fill ins(%one : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
    %low = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %high = tensor.extract_slice %t[2] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %w = linalg.fill ins(%five : f32) outs(%low : tensor<2xf32>) -> tensor<2xf32>
    %r = tensor.insert_slice %w into %t[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
    %x = tensor.extract %high[%c1] : tensor<2xf32>
    return %r, %x : tensor<4xf32>, f32
  }
}
