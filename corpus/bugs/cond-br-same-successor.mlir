// When both edges of a cf.cond_br pass a tensor to the same block, only the
// first edge is bufferized and the output fails verification.
// Reported as https://github.com/llvm/llvm-project/pull/214368
// UPSTREAM: https://github.com/llvm/llvm-project/pull/214368
// EXPECT: @main -> (2.0)
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in one-shot-bufferize: type mismatch for bb argument _ of successor _

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> f32 {
    %c0 = arith.constant 0 : index
    %no = arith.constant false
    %one = arith.constant 1.0 : f32
    %two = arith.constant 2.0 : f32
    %a = tensor.from_elements %one, %one : tensor<2xf32>
    %b = tensor.from_elements %two, %two : tensor<2xf32>
    cf.cond_br %no, ^join(%a : tensor<2xf32>), ^join(%b : tensor<2xf32>)
  ^join(%t: tensor<2xf32>):
    %r = tensor.extract %t[%c0] : tensor<2xf32>
    return %r : f32
  }
}
