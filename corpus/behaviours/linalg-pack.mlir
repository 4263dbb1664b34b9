// A pack splits five elements into tiles of two and pads the last tile.
// EXPECT: @main -> ([[1, 2], [3, 4], [5, 9]])
// REFUSED

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> tensor<3x2xi32> {
    %a = arith.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
    %pad = arith.constant 9 : i32
    %e = tensor.empty() : tensor<3x2xi32>
    %r = linalg.pack %a padding_value(%pad : i32) inner_dims_pos = [0] inner_tiles = [2]
        into %e : tensor<5xi32> -> tensor<3x2xi32>
    return %r : tensor<3x2xi32>
  }
}
