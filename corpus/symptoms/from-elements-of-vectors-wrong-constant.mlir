// Another symptom of from-elements-of-vectors-folded: the fold does not crash,
// and leaves a damaged constant.
// EXPECT: @main -> ([[[10.0, 11.0]]])
// KNOWN-FAILURE: wrong-result flaky
// SYMPTOM: wrong-result in canonicalize: undefined behaviour
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main() -> tensor<1x1xvector<2xf32>> {
    %cst = arith.constant dense<[1.000000e+01, 1.100000e+01]> : vector<2xf32>
    %from_elements = tensor.from_elements %cst : tensor<1x1xvector<2xf32>>
    return %from_elements : tensor<1x1xvector<2xf32>>
  }
}
