// With identity layouts at function boundaries, a slice with a run-time offset
// is cast to an offset-free memref at a call, so the callee reads from the
// start of the whole buffer.
// Reported as https://github.com/llvm/llvm-project/issues/83276
// EXPECT: @window -> (2)
// EXPECT: @window -> (8)
// EXPECT: @window -> (1)
// EXPECT: @main -> (30)
// BUDGET: allocations=4 copies=4 peak-bytes=8

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}"} {
  func.func private @head(%s: tensor<2xi32>) -> i32 {
    %c0 = arith.constant 0 : index
    %e = tensor.extract %s[%c0] : tensor<2xi32>
    return %e : i32
  }
  func.func @window(%t: tensor<4xi32>, %at: index) -> i32
      attributes {bufsmith.inputs = [[dense<[2, 3, 4, 5]> : tensor<4xi32>, 0 : index], [dense<[6, 7, 8, 9]> : tensor<4xi32>, 2 : index], [dense<[0, 1, 1, 0]> : tensor<4xi32>, 1 : index]]} {
    %s = tensor.extract_slice %t[%at] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %e = call @head(%s) : (tensor<2xi32>) -> i32
    return %e : i32
  }
  func.func @main() -> i32 {
    %c2 = arith.constant 2 : index
    %t = arith.constant dense<[10, 20, 30, 40]> : tensor<4xi32>
    %r = call @window(%t, %c2) : (tensor<4xi32>, index) -> i32
    return %r : i32
  }
}
