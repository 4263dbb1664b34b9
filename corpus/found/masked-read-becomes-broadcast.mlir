// TransferReadAfterWriteToBroadcast overlooks an enclosing vector.mask, and
// puts a vector.broadcast inside it.
// EXPECT: @main -> ([[201.0, 201.0]])
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in canonicalize: 'vector.mask' op expects a MaskableOpInterface within the mask region
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main() -> vector<1x2xf32> {
    %cst = arith.constant dense<[[1.500000e+01, 1.600000e+01]]> : tensor<1x2xf32>
    %cst_0 = arith.constant 2.010000e+02 : f32
    %cst_1 = arith.constant dense<false> : vector<1x2xi1>
    %cst_2 = arith.constant dense<[1.400000e+01, 1.500000e+01]> : vector<2xf32>
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_write %cst_2, %cst[%c0, %c0] {in_bounds = [true]} : vector<2xf32>, tensor<1x2xf32>
    %1 = vector.mask %cst_1 { vector.transfer_read %0[%c0, %c0], %cst_0 {in_bounds = [true, true]} : tensor<1x2xf32>, vector<1x2xf32> } : vector<1x2xi1> -> vector<1x2xf32>
    return %1 : vector<1x2xf32>
  }
}
