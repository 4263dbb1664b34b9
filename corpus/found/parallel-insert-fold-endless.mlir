// Canonicalization never ends on a rank-reducing tensor.parallel_insert_slice
// with a constant offset and two unit dimensions.
// EXPECT: @main -> ()
// KNOWN-FAILURE: hang
// SYMPTOM: hang in canonicalize: does not finish
#map = affine_map<(d0) -> (d0 - 1)>
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main(%arg0: index) attributes {bufsmith.inputs = [[1 : index]]} {
    %cst = arith.constant 6.800000e+01 : f32
    %c0 = arith.constant 0 : index
    %cst_0 = arith.constant dense<[[[[[2.000000e+00, 3.000000e+00]], [[4.000000e+00, 5.000000e+00]]], [[[6.000000e+00, 7.000000e+00]], [[8.000000e+00, 9.000000e+00]]]]]> : tensor<1x2x2x1x2xf32>
    %0 = scf.forall (%arg1, %arg2) = (1, 0) to (2, %arg0) step (1, 1) shared_outs(%arg3 = %cst_0) -> (tensor<1x2x2x1x2xf32>) {
      %1 = affine.apply #map(%arg1)
      %extracted_slice = tensor.extract_slice %arg3[%1, 0, 0, 0, %arg2] [1, 2, 2, 1, 2] [1, 1, 1, 1, 1] : tensor<1x2x2x1x2xf32> to tensor<1x2x2x2xf32>
      %2 = linalg.fill ins(%cst : f32) outs(%extracted_slice : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %2 into %arg3[%1, 0, 0, 0, %arg2] [1, 2, 2, 1, 2] [1, 1, 1, 1, 1] : tensor<1x2x2x2xf32> into tensor<1x2x2x1x2xf32>
      }
    }
    %extracted = tensor.extract %0[%c0, %c0, %c0, %c0, %c0] : tensor<1x2x2x1x2xf32>
    return
  }
}
