// A vector.reduction of one element without an accumulator becomes an extract,
// even if its mask is off.
// EXPECT: @main -> (0)
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in canonicalize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main(%arg0: vector<1xi32>, %arg1: vector<1xi1>) -> i32 attributes {bufsmith.inputs = [[dense<3> : tensor<1xi32>, dense<false> : tensor<1xi1>]]} {
    %0 = vector.mask %arg1 { vector.reduction <add>, %arg0 : vector<1xi32> into i32 } : vector<1xi1> -> i32
    return %0 : i32
  }
}
