// linalg.index is Pure, so that of an inner linalg op is replaced with that of
// the outer one.
// Reported as https://github.com/llvm/llvm-project/issues/62644
// UPSTREAM: https://github.com/llvm/llvm-project/issues/62644
// EXPECT: @main -> ([[0.0, 0.0], [0.0, 0.0]])
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in cse: wrong value
#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map2 = affine_map<(d0, d1) -> (d0, d1)>
#map3 = affine_map<(d0, d1) -> (d0)>
module attributes {bufsmith.pipeline = "builtin.module(cse)"} {
  func.func @main() -> tensor<2x2xf32> {
    %cst = arith.constant dense<2.200000e+01> : tensor<2x2x2xf32>
    %cst_0 = arith.constant dense<[[2.772000e+04, 3.093200e+04]]> : tensor<1x2xf32>
    %cst_1 = arith.constant dense<4.000000e+00> : tensor<1xf32>
    %cst_2 = arith.constant dense<[[7.700000e+01, 7.800000e+01], [7.900000e+01, 8.000000e+01]]> : tensor<2x2xf32>
    %c0 = arith.constant 0 : index
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%cst : tensor<2x2x2xf32>) outs(%cst_2 : tensor<2x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1 = linalg.index 0 : index
      %2 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "reduction"]} ins(%cst_0 : tensor<1x2xf32>) outs(%cst_1 : tensor<1xf32>) {
      ^bb0(%in_3: f32, %out_4: f32):
        %4 = linalg.index 0 : index
        %5 = arith.index_cast %4 : index to i32
        %6 = arith.sitofp %5 : i32 to f32
        linalg.yield %6 : f32
      } -> tensor<1xf32>
      %extracted = tensor.extract %2[%c0] : tensor<1xf32>
      %3 = arith.index_cast %1 : index to i32
      linalg.yield %extracted : f32
    } -> tensor<2x2xf32>
    return %0 : tensor<2x2xf32>
  }
}
