// foldReadInitWrite replaces the write of a whole tensor that was just read
// with that tensor, even if a transfer has a mask.
// Reported as https://github.com/llvm/llvm-project/pull/192966
// wrong-result: canonicalize: wrong data; with vector.transfer_read
// UPSTREAM: https://github.com/llvm/llvm-project/pull/192966
// EXPECT: @main -> ([89.0, 90.0, 8.0, 8.0])
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in canonicalize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main() -> tensor<4xf32> {
    %cst = arith.constant dense<[8.900000e+01, 9.000000e+01, 9.100000e+01, 9.200000e+01]> : tensor<4xf32>
    %cst_0 = arith.constant 8.000000e+00 : f32
    %cst_1 = arith.constant dense<[true, true, false, false]> : vector<4xi1>
    %cst_2 = arith.constant dense<true> : vector<4xi1>
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %cst[%c0], %cst_0, %cst_1 {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
    %1 = vector.transfer_write %0, %cst[%c0], %cst_2 {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    return %1 : tensor<4xf32>
  }
}
