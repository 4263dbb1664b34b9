// The tensor.empty that is made for a result lacks the result's encoding.
// EXPECT: @main -> ()
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in convert-elementwise-to-linalg: 'linalg.generic' op expected type of operand _ (_) to match type of corresponding result (_)
module attributes {bufsmith.pipeline = "builtin.module(convert-elementwise-to-linalg)"} {
  func.func @main(%arg0: tensor<1x1xi32, 1 : i64>) attributes {bufsmith.inputs = [[dense<6> : tensor<1x1xi32>]]} {
    %0 = arith.index_cast %arg0 : tensor<1x1xi32, 1 : i64> to tensor<1x1xindex, 1 : i64>
    return
  }
}
