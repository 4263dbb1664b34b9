// Another symptom of subview-dropped-dims-from-source: the fold of memref.dim
// uses the failed answer.
// EXPECT: @main -> ()
// KNOWN-FAILURE: crash flaky
// SYMPTOM: crash in buffer-deallocation-simplification: mlir::memref::SubViewOp::getDroppedDims
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries},buffer-deallocation-simplification)"} {
  func.func @main() {
    %cst = arith.constant 6.600000e+01 : f32
    %c3 = arith.constant 3 : index
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %cst_0 = arith.constant dense<[[[2.000000e+00, 3.000000e+00, 4.000000e+00, 5.000000e+00], [6.000000e+00, 7.000000e+00, 8.000000e+00, 9.000000e+00], [1.000000e+01, 1.100000e+01, 1.200000e+01, 1.300000e+01], [1.400000e+01, 1.500000e+01, 1.600000e+01, 1.700000e+01]], [[1.800000e+01, 1.900000e+01, 2.000000e+01, 2.100000e+01], [2.200000e+01, 2.300000e+01, 2.400000e+01, 2.500000e+01], [2.600000e+01, 2.700000e+01, 2.800000e+01, 2.900000e+01], [3.000000e+01, 3.100000e+01, 3.200000e+01, 3.300000e+01]], [[3.400000e+01, 3.500000e+01, 3.600000e+01, 3.700000e+01], [3.800000e+01, 3.900000e+01, 4.000000e+01, 4.100000e+01], [4.200000e+01, 4.300000e+01, 4.400000e+01, 4.500000e+01], [4.600000e+01, 4.700000e+01, 4.800000e+01, 4.900000e+01]], [[5.000000e+01, 5.100000e+01, 5.200000e+01, 5.300000e+01], [5.400000e+01, 5.500000e+01, 5.600000e+01, 5.700000e+01], [5.800000e+01, 5.900000e+01, 6.000000e+01, 6.100000e+01], [6.200000e+01, 6.300000e+01, 6.400000e+01, 6.500000e+01]]]> : tensor<4x4x4xf32>
    %c2 = arith.constant 2 : index
    %cast = tensor.cast %cst_0 : tensor<4x4x4xf32> to tensor<4x?x?xf32>
    %extracted_slice = tensor.extract_slice %cast[%c3, %c0, 0] [1, 1, %c3] [%c1, 3, %c1] : tensor<4x?x?xf32> to tensor<1x?xf32>
    %dim = tensor.dim %extracted_slice, %c1 : tensor<1x?xf32>
    %0 = tensor.empty(%c2, %c1, %dim) : tensor<?x?x?xf32>
    %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
    return
  }
}
