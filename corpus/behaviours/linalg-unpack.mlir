// An unpack joins three tiles of two into five elements and drops the padding.
// EXPECT: @main -> ([1, 2, 3, 4, 5])
// REFUSED

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> tensor<5xi32> {
    %a = arith.constant dense<[[1, 2], [3, 4], [5, 9]]> : tensor<3x2xi32>
    %e = tensor.empty() : tensor<5xi32>
    %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [2]
        into %e : tensor<3x2xi32> -> tensor<5xi32>
    return %r : tensor<5xi32>
  }
}
