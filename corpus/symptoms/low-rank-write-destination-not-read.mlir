// Another symptom of masked-write-destination-not-read: a vector of a lower
// rank is taken to cover the destination.
// EXPECT: @main -> ([[[11.0, 12.0], [13.0, 14.0]], [[205.0, 206.0], [207.0, 208.0]]])
// KNOWN-FAILURE: memory
// SYMPTOM: memory in one-shot-bufferize: uninitialised data
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize)"} {
  func.func @main() -> tensor<2x2x2xf32> {
    %cst = arith.constant dense<[[[2.010000e+02, 2.020000e+02], [2.030000e+02, 2.040000e+02]], [[2.050000e+02, 2.060000e+02], [2.070000e+02, 2.080000e+02]]]> : tensor<2x2x2xf32>
    %cst_0 = arith.constant dense<[[1.100000e+01, 1.200000e+01], [1.300000e+01, 1.400000e+01]]> : vector<2x2xf32>
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_write %cst_0, %cst[%c0, %c0, %c0] {in_bounds = [true, true]} : vector<2x2xf32>, tensor<2x2x2xf32>
    return %0 : tensor<2x2x2xf32>
  }
}
