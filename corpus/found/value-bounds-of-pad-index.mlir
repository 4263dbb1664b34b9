// Comparing two slices asks tensor.pad for the bounds of an index argument of
// its body, which its value-bounds model does not implement.
// EXPECT: @main -> ()
// KNOWN-FAILURE: crash
// SYMPTOM: crash in one-shot-bufferize: mlir::ValueBoundsConstraintSet::getExpr
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})"} {
  func.func @main(%arg0: tensor<3x6xf32>) attributes {bufsmith.inputs = [[dense<[[2.300000e+01, 2.400000e+01, 2.500000e+01, 2.600000e+01, 2.700000e+01, 2.800000e+01], [2.900000e+01, 3.000000e+01, 3.100000e+01, 3.200000e+01, 3.300000e+01, 3.400000e+01], [3.500000e+01, 3.600000e+01, 3.700000e+01, 3.800000e+01, 3.900000e+01, 4.000000e+01]]> : tensor<3x6xf32>]]} {
    %cst = arith.constant dense<2.000000e+00> : tensor<3x6xf32>
    %cst_0 = arith.constant 2.000000e+00 : f32
    %padded = tensor.pad %cst low[0, 2] high[0, 0] {
    ^bb0(%arg1: index, %arg2: index):
      %extracted_slice = tensor.extract_slice %arg0[2, 0] [1, 6] [1, 1] : tensor<3x6xf32> to tensor<1x6xf32>
      %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[%arg1, 0] [1, 6] [1, 1] : tensor<1x6xf32> into tensor<3x6xf32>
      tensor.yield %cst_0 : f32
    } : tensor<3x6xf32> to tensor<3x8xf32>
    return
  }
}
