// RUN: bufsmith run %s --json | FileCheck %s

// The named ops are also in corpus/behaviours.

// CHECK{LITERAL}: "generic", "results": [[[10, 31], [20, 41]], [3, 7]]}
func.func @generic() -> (tensor<2x2xi32>, tensor<2xi32>) {
  %t = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %ten = arith.constant 10 : i32
  %zeros = arith.constant dense<0> : tensor<2xi32>
  %turned, %sums = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%t, %ten : tensor<2x2xi32>, i32) outs(%t, %zeros : tensor<2x2xi32>, tensor<2xi32>) {
  ^bb0(%x: i32, %scale: i32, %unused: i32, %sum: i32):
    %i = linalg.index 0 : index
    %row = arith.index_cast %i : index to i32
    %scaled = arith.muli %x, %scale : i32
    %marked = arith.addi %scaled, %row : i32
    %next = arith.addi %sum, %x : i32
    linalg.yield %marked, %next : i32, i32
  } -> (tensor<2x2xi32>, tensor<2xi32>)
  return %turned, %sums : tensor<2x2xi32>, tensor<2xi32>
}

// CHECK{LITERAL}: "nonlinear_map", "results": [[5, 5, 6, 6]]}
func.func @nonlinear_map() -> tensor<4xi8> {
  %t = arith.constant dense<[5, 6]> : tensor<2xi8>
  %empty = tensor.empty() : tensor<4xi8>
  %result = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%t : tensor<2xi8>) outs(%empty : tensor<4xi8>) {
  ^bb0(%x: i8, %unused: i8):
    linalg.yield %x : i8
  } -> tensor<4xi8>
  return %result : tensor<4xi8>
}

// CHECK{LITERAL}: "on_buffers", "results": [[[8, 11], [16, 23]]]}
func.func @on_buffers() -> memref<2x2xi32> {
  %one = arith.constant 1 : i32
  %t = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %source = bufferization.to_buffer %t : tensor<2x2xi32> to memref<2x2xi32>
  %copy = memref.alloc() : memref<2x2xi32, strided<[1, 5], offset: 2>>
  %out = memref.alloc() : memref<2x2xi32>
  linalg.copy ins(%source : memref<2x2xi32>) outs(%copy : memref<2x2xi32, strided<[1, 5], offset: 2>>)
  linalg.fill ins(%one : i32) outs(%out : memref<2x2xi32>)
  linalg.matmul ins(%source, %copy : memref<2x2xi32>, memref<2x2xi32, strided<[1, 5], offset: 2>>) outs(%out : memref<2x2xi32>)
  return %out : memref<2x2xi32>
}

// CHECK{LITERAL}: "windows", "results": [[21, 52, 35], [[[2], [5]]]]}
func.func @windows() -> (tensor<3xi32>, tensor<1x2x1xi32>) {
  %signal = arith.constant dense<[1, 2, 5, 3]> : tensor<4xi32>
  %filter = arith.constant dense<[1, 10]> : tensor<2xi32>
  %zeros = arith.constant dense<0> : tensor<3xi32>
  %lowest = arith.constant dense<-9> : tensor<1x2x1xi32>
  %convolved = linalg.conv_1d ins(%signal, %filter : tensor<4xi32>, tensor<2xi32>) outs(%zeros : tensor<3xi32>) -> tensor<3xi32>
  %image = tensor.expand_shape %signal [[0, 1, 2]] output_shape [1, 4, 1] : tensor<4xi32> into tensor<1x4x1xi32>
  %pooled = linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>}
      ins(%image, %filter : tensor<1x4x1xi32>, tensor<2xi32>) outs(%lowest : tensor<1x2x1xi32>) -> tensor<1x2x1xi32>
  return %convolved, %pooled : tensor<3xi32>, tensor<1x2x1xi32>
}

// CHECK{LITERAL}: "softmax", "results": [[[0.5, 0.0], [0.5, 1.0]]]}
func.func @softmax() -> tensor<2x2xf32> {
  %t = arith.constant dense<[[3.0, 0.0], [3.0, 1000.0]]> : tensor<2x2xf32>
  %result = linalg.softmax dimension(0) ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %result : tensor<2x2xf32>
}

// CHECK{LITERAL}: "pack", "results": [[[[1, 2], [4, 5]], [[3, 0], [6, 0]]], [[1, 2, 3], [4, 5, 6]]]}
func.func @pack() -> (tensor<2x2x2xi8>, tensor<2x3xi8>) {
  %zero = arith.constant 0 : i8
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %tiles = tensor.empty() : tensor<2x2x2xi8>
  %plain = tensor.empty() : tensor<2x3xi8>
  %packed = linalg.pack %t padding_value(%zero : i8) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %tiles : tensor<2x3xi8> -> tensor<2x2x2xi8>
  %back = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %plain : tensor<2x2x2xi8> -> tensor<2x3xi8>
  return %packed, %back : tensor<2x2x2xi8>, tensor<2x3xi8>
}

// CHECK{LITERAL}: "no_iterations", "results": [[4, 4]]}
func.func @no_iterations() -> tensor<2xi8> {
  %none = tensor.empty() : tensor<2x0xi8>
  %init = arith.constant dense<4> : tensor<2xi8>
  %sums = linalg.reduce {arith.addi} ins(%none : tensor<2x0xi8>) outs(%init : tensor<2xi8>) dimensions = [1]
  return %sums : tensor<2xi8>
}
