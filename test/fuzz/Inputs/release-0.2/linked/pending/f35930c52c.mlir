#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0)>
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops})"} {
  func.func @main(%arg0: tensor<5xf32>, %arg1: tensor<?x?xf32>) -> (tensor<5xf32>, tensor<5xf32>) attributes {bufsmith.inputs = [[dense<[2.010000e+02, 2.020000e+02, 2.030000e+02, 2.040000e+02, 2.050000e+02]> : tensor<5xf32>, dense<[[2.060000e+02, 2.070000e+02, 2.080000e+02, 2.090000e+02, 2.100000e+02], [2.110000e+02, 2.120000e+02, 2.130000e+02, 2.140000e+02, 2.150000e+02], [2.160000e+02, 2.170000e+02, 2.180000e+02, 2.190000e+02, 2.200000e+02], [2.210000e+02, 2.220000e+02, 2.230000e+02, 2.240000e+02, 2.250000e+02], [2.260000e+02, 2.270000e+02, 2.280000e+02, 2.290000e+02, 2.300000e+02]]> : tensor<5x5xf32>]]} {
    %0:2 = linalg.generic {indexing_maps = [#map, #map1, #map1], iterator_types = ["parallel", "reduction"]} ins(%arg1 : tensor<?x?xf32>) outs(%arg0, %arg0 : tensor<5xf32>, tensor<5xf32>) attrs =  {bufsmith.twin = {operand = 2 : i64, rewrite = "no-op-slice"}} {
    ^bb0(%in: f32, %out: f32, %out_0: f32):
      %1 = linalg.index 1 : index
      %2 = arith.index_cast %1 : index to i32
      %3 = arith.sitofp %2 : i32 to f32
      %4 = arith.addf %in, %3 : f32
      %5 = arith.subf %4, %out : f32
      %6 = arith.index_cast %1 : index to i32
      %7 = arith.sitofp %6 : i32 to f32
      %8 = arith.addf %in, %7 : f32
      %9 = arith.addf %8, %out_0 : f32
      linalg.yield %5, %9 : f32, f32
    } -> (tensor<5xf32>, tensor<5xf32>)
    return %0#1, %0#0 : tensor<5xf32>, tensor<5xf32>
  }
}
