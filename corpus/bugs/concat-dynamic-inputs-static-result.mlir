// tensor.concat with dynamically sized inputs and a static result uses the
// dynamic-size marker as a real size when it builds the subviews.
// Reported as https://github.com/llvm/llvm-project/issues/162776
// EXPECT: @join -> ([13, 14, 15, 1, 0])
// EXPECT: @join -> ([97, 98, 6, 7, 8])
// EXPECT: @join -> ([0, 0, 1, 1, 0])
// EXPECT: @main -> ([1, 2, 3, 4, 5])
// BUDGET: allocations=4 copies=8 peak-bytes=20

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @join(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<5xi32>
      attributes {bufsmith.inputs = [[dense<[13, 14, 15]> : tensor<3xi32>, dense<[1, 0]> : tensor<2xi32>], [dense<[97, 98]> : tensor<2xi32>, dense<[6, 7, 8]> : tensor<3xi32>], [dense<[0, 0, 1]> : tensor<3xi32>, dense<[1, 0]> : tensor<2xi32>]]} {
    %r = tensor.concat dim(0) %a, %b : (tensor<?xi32>, tensor<?xi32>) -> tensor<5xi32>
    return %r : tensor<5xi32>
  }
  func.func @main() -> tensor<5xi32> {
    %a = arith.constant dense<[1, 2]> : tensor<2xi32>
    %b = arith.constant dense<[3, 4, 5]> : tensor<3xi32>
    %da = tensor.cast %a : tensor<2xi32> to tensor<?xi32>
    %db = tensor.cast %b : tensor<3xi32> to tensor<?xi32>
    %r = call @join(%da, %db) : (tensor<?xi32>, tensor<?xi32>) -> tensor<5xi32>
    return %r : tensor<5xi32>
  }
}
