// verifyInBoundsSlice rejects an empty slice at the end of a dimension, which
// tensor.pad and tensor.concat of an empty tensor bufferize to.
// EXPECT: @main -> ()
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in one-shot-bufferize: offset _ is out-of-bounds: _ >= _
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize)"} {
  func.func @main() {
    %cst = arith.constant dense<> : tensor<1x0xf32>
    %cst_0 = arith.constant 3.600000e+01 : f32
    %padded = tensor.pad %cst low[1, 1] high[0, 0] {
    ^bb0(%arg0: index, %arg1: index):
      tensor.yield %cst_0 : f32
    } : tensor<1x0xf32> to tensor<2x1xf32>
    return
  }
}
