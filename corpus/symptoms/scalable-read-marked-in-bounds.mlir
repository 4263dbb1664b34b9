// Another symptom of scalable-transfer-marked-in-bounds, for
// vector.transfer_read.
// EXPECT: @main -> ([9.0, 10.0, 10.0, 10.0])
// KNOWN-FAILURE: memory
// SYMPTOM: memory in canonicalize: out of bounds
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main() -> vector<[2]xf32> {
    %cst = arith.constant dense<[[9.000000e+00, 1.000000e+01]]> : tensor<1x2xf32>
    %c0 = arith.constant 0 : index
    %cst_0 = arith.constant 1.000000e+01 : f32
    %0 = vector.transfer_read %cst[%c0, %c0], %cst_0 : tensor<1x2xf32>, vector<[2]xf32>
    return %0 : vector<[2]xf32>
  }
}
