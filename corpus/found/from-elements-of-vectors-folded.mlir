// FromElementsOp::fold builds a dense attribute of vector elements, which are
// then read as strings.
// Reported as https://github.com/llvm/llvm-project/issues/180459
// UPSTREAM: https://github.com/llvm/llvm-project/issues/180459
// EXPECT: @main -> ([[2, 3], [4, 5]])
// KNOWN-FAILURE: wrong-result crash flaky
// SYMPTOM: wrong-result in canonicalize: undefined behaviour
// SYMPTOM: crash in canonicalize: mlir::DenseElementsAttr::get < mlir::tensor::FromElementsOp::fold
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main() -> tensor<vector<2x2xi32>> {
    %cst = arith.constant dense<[[2, 3], [4, 5]]> : vector<2x2xi32>
    %from_elements = tensor.from_elements %cst : tensor<vector<2x2xi32>>
    return %from_elements : tensor<vector<2x2xi32>>
  }
}
