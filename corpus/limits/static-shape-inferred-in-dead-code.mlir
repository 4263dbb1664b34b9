// InferStaticShapeOfOperands makes a shape mismatch static, and so invalid, in
// a region that never runs.
// EXPECT: @main -> ([[[83.0, 84.0, 85.0], [86.0, 87.0, 88.0], [89.0, 90.0, 91.0]], [[92.0, 93.0, 94.0], [95.0, 96.0, 97.0], [98.0, 99.0, 100.0]], [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [203.0, 8.0, 9.0]]])
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in canonicalize: 'linalg.generic' op inferred input/output operand _ has shape's dimension _ to be _, but found _
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main(%arg0: tensor<1x?x?xf32>, %arg1: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> attributes {bufsmith.inputs = [[dense<[[[2.010000e+02, 2.020000e+02, 2.030000e+02], [2.040000e+02, 2.050000e+02, 2.060000e+02], [2.070000e+02, 2.080000e+02, 2.090000e+02]]]> : tensor<1x3x3xf32>, dense<[[[8.300000e+01, 8.400000e+01, 8.500000e+01], [8.600000e+01, 8.700000e+01, 8.800000e+01], [8.900000e+01, 9.000000e+01, 9.100000e+01]], [[9.200000e+01, 9.300000e+01, 9.400000e+01], [9.500000e+01, 9.600000e+01, 9.700000e+01], [9.800000e+01, 9.900000e+01, 1.000000e+02]], [[1.000000e+00, 2.000000e+00, 3.000000e+00], [4.000000e+00, 5.000000e+00, 6.000000e+00], [7.000000e+00, 8.000000e+00, 9.000000e+00]]]> : tensor<3x3x3xf32>]]} {
    %c2 = arith.constant 2 : index
    %cst = arith.constant dense<[[1.900000e+01, 2.000000e+01], [2.100000e+01, 2.200000e+01]]> : tensor<2x2xf32>
    %cst_0 = arith.constant 2.030000e+02 : f32
    %c0 = arith.constant 0 : index
    %cst_1 = arith.constant 2.600000e+01 : f32
    %false = arith.constant false
    %0:2 = scf.while (%arg2 = %arg0) : (tensor<1x?x?xf32>) -> (tensor<?x?x?xf32>, tensor<1x?x?xf32>) {
      %inserted = tensor.insert %cst_0 into %arg1[%c2, %c2, %c0] : tensor<?x?x?xf32>
      scf.condition(%false) %inserted, %arg2 : tensor<?x?x?xf32>, tensor<1x?x?xf32>
    } do {
    ^bb0(%arg2: tensor<?x?x?xf32>, %arg3: tensor<1x?x?xf32>):
      %cast = tensor.cast %cst : tensor<2x2xf32> to tensor<?x?xf32>
      %1:2 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%cast : tensor<?x?xf32>) outs(%arg3, %cast : tensor<1x?x?xf32>, tensor<?x?xf32>) {
      ^bb0(%in: f32, %out: f32, %out_2: f32):
        linalg.yield %cst_1, %cst_1 : f32, f32
      } -> (tensor<1x?x?xf32>, tensor<?x?xf32>)
      scf.yield %1#0 : tensor<1x?x?xf32>
    }
    return %0#0 : tensor<?x?x?xf32>
  }
}
