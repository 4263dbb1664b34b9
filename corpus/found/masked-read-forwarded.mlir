// foldRAW overlooks an enclosing vector.mask, and forwards a written vector to
// lanes of a read that should hold the padding.
// wrong-result: canonicalize: wrong data; with vector.mask, vector.transfer_write
// EXPECT: @main -> ([7, 7])
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in canonicalize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main() -> vector<2xi32> {
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<[201, 202]> : tensor<2xi32>
    %cst_0 = arith.constant dense<false> : vector<2xi1>
    %c7_i32 = arith.constant 7 : i32
    %cst_1 = arith.constant dense<[2, 3]> : vector<2xi32>
    %0 = vector.transfer_write %cst_1, %cst[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
    %1 = vector.mask %cst_0 { vector.transfer_read %0[%c0], %c7_i32 : tensor<2xi32>, vector<2xi32> } : vector<2xi1> -> vector<2xi32>
    return %1 : vector<2xi32>
  }
}
