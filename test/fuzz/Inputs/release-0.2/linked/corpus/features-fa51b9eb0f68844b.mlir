#map = affine_map<(d0) -> (d0)>
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops unknown-type-conversion=identity-layout-map})"} {
  func.func @main(%arg0: memref<?xf32>, %arg1: index, %arg2: i1) -> (f32, memref<?xf32>) attributes {bufsmith.inputs = [[dense<[2.010000e+02, 2.020000e+02, 2.030000e+02, 2.040000e+02, 2.050000e+02]> : tensor<5xf32>, 1 : index, false], [dense<[2.060000e+02, 2.070000e+02, 2.080000e+02, 2.090000e+02, 2.100000e+02]> : tensor<5xf32>, 4 : index, true], [dense<[2.110000e+02, 2.120000e+02, 2.130000e+02, 2.140000e+02, 2.150000e+02]> : tensor<5xf32>, 2 : index, false]]} {
    %alloc = memref.alloc() : memref<5xf32>
    memref.copy %arg0, %alloc : memref<?xf32> to memref<5xf32>
    %0 = bufferization.clone %alloc : memref<5xf32> to memref<5xf32>
    %1 = memref.load %0[%arg1] : memref<5xf32>
    linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : memref<?xf32>) outs(%arg0 : memref<?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %3 = arith.subf %in, %out : f32
      linalg.yield %3 : f32
    }
    %2 = arith.select %arg2, %arg0, %arg0 : memref<?xf32>
    return %1, %2 : f32, memref<?xf32>
  }
}
