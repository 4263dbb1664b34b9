// computeMemRefRankReductionMask counts equal strides without regard to their
// order, so it drops the wrong unit dimension of a valid subview.
// EXPECT: @main -> ()
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in one-shot-bufferize: expected result type to be _ or a rank-reduced version. (mismatch of result layout), but got _
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize)"} {
  func.func @main() {
    %cst = arith.constant dense<[[3.600000e+01, 3.700000e+01, 3.800000e+01]]> : tensor<1x3xf32>
    %cst_0 = arith.constant dense<[[[7.000000e+00], [8.000000e+00], [9.000000e+00]]]> : tensor<1x3x1xf32>
    %inserted_slice = tensor.insert_slice %cst into %cst_0[0, 0, 0] [1, 3, 1] [1, 1, 3] : tensor<1x3xf32> into tensor<1x3x1xf32>
    return
  }
}
