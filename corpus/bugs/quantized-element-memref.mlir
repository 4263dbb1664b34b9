// A function argument with a quantized element type is bufferized to a memref
// type that is not legal, so the output does not parse again.
// Reported as https://github.com/llvm/llvm-project/issues/114730
// UPSTREAM: https://github.com/llvm/llvm-project/issues/114730
// EXPECT: @length -> (4)
// EXPECT: @length -> (5)
// EXPECT: @length -> (6)
// EXPECT: @main -> (0)
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in one-shot-bufferize: does not parse: invalid memref element type
// SYMPTOM: invalid-ir in one-shot-bufferize: the tool cannot read what it printed: invalid memref element type

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @length(%q: tensor<?x!quant.uniform<i8:f32, 0.25>>) -> index
      attributes {bufsmith.inputs = [[dense<[2, 3, 4, 5]> : tensor<4xi64>], [dense<[6, 7, 8, 9, 10]> : tensor<5xi64>], [dense<[11, 12, 13, 14, 15, 16]> : tensor<6xi64>]]} {
    %c0 = arith.constant 0 : index
    %n = tensor.dim %q, %c0 : tensor<?x!quant.uniform<i8:f32, 0.25>>
    return %n : index
  }
  func.func @main() -> i32 {
    %r = arith.constant 0 : i32
    return %r : i32
  }
}
