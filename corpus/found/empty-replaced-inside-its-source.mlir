// neededValuesDominateInsertionPoint takes an op's result to be available in
// the op's own regions.
// invalid-ir: eliminate-empty-tensors: operand _ does not dominate this use
// EXPECT: @main -> ()
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in eliminate-empty-tensors: operand _ does not dominate this use
module attributes {bufsmith.pipeline = "builtin.module(eliminate-empty-tensors)"} {
  func.func @main() {
    %cst = arith.constant dense<12> : tensor<1xi32>
    %true = arith.constant true
    %0 = scf.if %true -> (tensor<1xi32>) {
      scf.yield %cst : tensor<1xi32>
    } else {
      %1 = tensor.empty() : tensor<1xi32>
      scf.yield %1 : tensor<1xi32>
    }
    %inserted_slice = tensor.insert_slice %0 into %0[0] [1] [1] : tensor<1xi32> into tensor<1xi32>
    return
  }
}
