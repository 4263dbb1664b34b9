// Another symptom of slice-fold-drops-wrong-dimension: a later pattern crashes
// on the invalid cast.
// EXPECT: @main -> ()
// KNOWN-FAILURE: crash
// SYMPTOM: crash in canonicalize: mlir::TensorType::hasRank < joinShapes
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main(%arg0: tensor<1x2x1x?x2xf32>, %arg1: tensor<1x2x?x?xf32>) attributes {bufsmith.inputs = [[dense<[[[[[2.010000e+02, 2.020000e+02]]], [[[2.030000e+02, 2.040000e+02]]]]]> : tensor<1x2x1x1x2xf32>, dense<[[[[2.000000e+00, 2.020000e+02]], [[2.030000e+02, 2.040000e+02]]]]> : tensor<1x2x1x2xf32>]]} {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %inserted_slice = tensor.insert_slice %arg1 into %arg0[%c0, %c0, %c0, %c0, 0] [1, 2, 1, %c1, %c2] [1, 1, 2, %c1, 1] : tensor<1x2x?x?xf32> into tensor<1x2x1x?x2xf32>
    %extracted = tensor.extract %inserted_slice[%c0, %c1, %c0, %c0, %c0] : tensor<1x2x1x?x2xf32>
    return
  }
}
