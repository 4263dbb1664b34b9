// A tensor.from_elements has no memory space to inherit when the default space
// is turned off.
// EXPECT: @main -> ([4, 7])
// REFUSED

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries must-infer-memory-space}"} {
  func.func @main() -> tensor<2xi32> {
    %four = arith.constant 4 : i32
    %seven = arith.constant 7 : i32
    %r = tensor.from_elements %four, %seven : tensor<2xi32>
    return %r : tensor<2xi32>
  }
}
