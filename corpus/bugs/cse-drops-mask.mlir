// CSE overlooks an enclosing vector.mask, and replaces the masked op by an equal
// op that has no mask.
// EXPECT: @main -> (7, 3)
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in cse: wrong value
module attributes {bufsmith.pipeline = "builtin.module(cse)"} {
  func.func @main() -> (i32, i32) {
    %cst = arith.constant dense<[3, 4]> : vector<2xi32>
    %cst_0 = arith.constant dense<[true, false]> : vector<2xi1>
    %0 = vector.reduction <add>, %cst : vector<2xi32> into i32
    %1 = vector.mask %cst_0 { vector.reduction <add>, %cst : vector<2xi32> into i32 } : vector<2xi1> -> i32
    return %0, %1 : i32, i32
  }
}
