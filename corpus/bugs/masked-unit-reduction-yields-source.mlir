// A masked reduction over one element is rewritten to a select, which yields
// the source and not the accumulator where the mask is off.
// EXPECT: @main -> (10)
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in canonicalize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main(%arg0: vector<1x1xi32>, %arg1: vector<1x1xi1>) -> i32 attributes {bufsmith.inputs = [[dense<3> : tensor<1x1xi32>, dense<false> : tensor<1x1xi1>]]} {
    %c10_i32 = arith.constant 10 : i32
    %0 = vector.mask %arg1 { vector.multi_reduction <add>, %arg0, %c10_i32 [0, 1] : vector<1x1xi32> to i32 } : vector<1x1xi1> -> i32
    return %0 : i32
  }
}
