// A vector.multi_reduction over no dimensions folds to its source, without
// combining it with the accumulator.
// EXPECT: @main -> ([13, 14])
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in canonicalize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main(%arg0: vector<2xi32>) -> vector<2xi32> attributes {bufsmith.inputs = [[dense<[3, 4]> : tensor<2xi32>]]} {
    %cst = arith.constant dense<10> : vector<2xi32>
    %0 = vector.multi_reduction <add>, %arg0, %cst [] : vector<2xi32> to vector<2xi32>
    return %0 : vector<2xi32>
  }
}
