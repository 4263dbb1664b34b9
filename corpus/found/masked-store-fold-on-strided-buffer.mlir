// MaskedStoreFolder turns an all-true vector.maskedstore into a vector.store,
// which needs a unit stride that the former does not.
// EXPECT: @f1 -> (), argument #0 = [[7.0, 8.0], [3.0, 5.0]]
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in canonicalize: 'vector.store' op most minor memref dim must have unit stride
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @f1(%arg0: memref<2x2xf32, strided<[?, ?], offset: ?>>) attributes {bufsmith.inputs = [[dense<[[2.000000e+00, 4.000000e+00], [3.000000e+00, 5.000000e+00]]> : tensor<2x2xf32>]]} {
    %cst = arith.constant dense<true> : vector<2xi1>
    %cst_0 = arith.constant dense<[7.000000e+00, 8.000000e+00]> : vector<2xf32>
    %c0 = arith.constant 0 : index
    vector.maskedstore %arg0[%c0, %c0], %cst, %cst_0 : memref<2x2xf32, strided<[?, ?], offset: ?>>, vector<2xi1>, vector<2xf32>
    return
  }
}
