// FoldWaw overlooks an enclosing vector.mask, and removes an earlier write that
// is only partly overwritten.
// EXPECT: @main -> ([30.0, 31.0, 28.0, 29.0])
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in canonicalize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main() -> tensor<4xf32> {
    %cst = arith.constant dense<[2.010000e+02, 2.020000e+02, 2.030000e+02, 2.040000e+02]> : tensor<4xf32>
    %c0 = arith.constant 0 : index
    %cst_0 = arith.constant dense<[true, true, false, false]> : vector<4xi1>
    %cst_1 = arith.constant dense<[3.000000e+01, 3.100000e+01, 3.200000e+01, 3.300000e+01]> : vector<4xf32>
    %cst_2 = arith.constant dense<[2.600000e+01, 2.700000e+01, 2.800000e+01, 2.900000e+01]> : vector<4xf32>
    %0 = vector.transfer_write %cst_2, %cst[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    %1 = vector.mask %cst_0 { vector.transfer_write %cst_1, %0[%c0] : vector<4xf32>, tensor<4xf32> } : vector<4xi1> -> tensor<4xf32>
    return %1 : tensor<4xf32>
  }
}
