// FoldEmptyTensorWithCastOp builds the new tensor.empty without the encoding.
// Reported as https://github.com/llvm/llvm-project/pull/187963
// UPSTREAM: https://github.com/llvm/llvm-project/pull/187963
// EXPECT: @main -> ([[6]])
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in canonicalize: 'linalg.fill' op expected type of operand _ (_) to match type of corresponding result (_)
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main(%arg0: index) -> tensor<1x1xi32, "interleaved"> attributes {bufsmith.inputs = [[1 : index]]} {
    %c6_i32 = arith.constant 6 : i32
    %0 = tensor.empty(%arg0) : tensor<1x?xi32, "interleaved">
    %1 = linalg.fill ins(%c6_i32 : i32) outs(%0 : tensor<1x?xi32, "interleaved">) -> tensor<1x?xi32, "interleaved">
    %cast = tensor.cast %1 : tensor<1x?xi32, "interleaved"> to tensor<1x1xi32, "interleaved">
    return %cast : tensor<1x1xi32, "interleaved">
  }
}
