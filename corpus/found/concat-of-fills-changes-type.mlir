// FoldConcatsOfFill infers the type of the new tensor.concat, and so loses the
// dynamic sizes and the encoding of the old one.
// invalid-ir: canonicalize: type of return operand _ (_) does not match function result type (_) in function _
// EXPECT: @main -> ([4, 4])
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in canonicalize: type of return operand _ (_) does not match function result type (_) in function _
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main() -> tensor<?xi32> {
    %cst = arith.constant dense<12> : tensor<1xi32>
    %c4_i32 = arith.constant 4 : i32
    %0 = linalg.fill ins(%c4_i32 : i32) outs(%cst : tensor<1xi32>) -> tensor<1xi32>
    %concat = tensor.concat dim(0) %0, %0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<?xi32>
    return %concat : tensor<?xi32>
  }
}
