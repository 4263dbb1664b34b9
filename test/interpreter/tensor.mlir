// RUN: bufsmith run %s --json | FileCheck %s

// CHECK{LITERAL}: "make", "results": [[[null], [null]], [[2, 3], [3, 2]], [3, 3], [[0, 1, 2], [3, 4, 5]]]}
func.func @make() -> (tensor<?x1xi8>, tensor<2x2xindex>, tensor<?xindex>, tensor<?x3xindex>) {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %empty = tensor.empty(%c2) : tensor<?x1xi8>
  %listed = tensor.from_elements %c2, %c3, %c3, %c2 : tensor<2x2xindex>
  %splat = tensor.splat %c3[%c2] : tensor<?xindex>
  %generated = tensor.generate %c2 {
  ^bb0(%i: index, %j: index):
    %flat = affine.apply affine_map<(i, j) -> (3 * i + j)>(%i, %j)
    tensor.yield %flat : index
  } : tensor<?x3xindex>
  return %empty, %listed, %splat, %generated : tensor<?x1xi8>, tensor<2x2xindex>, tensor<?xindex>, tensor<?x3xindex>
}

// An update leaves the old value as it was, each time that the function runs.
// CHECK{LITERAL}: "update", "results": [[[1, 3], [3, 4]], [[1, 2], [3, 4]]]}
func.func @update() -> (tensor<2x2xi8>, tensor<2x2xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %old = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %three = tensor.extract %old[%c1, %c0] : tensor<2x2xi8>
  %new = tensor.insert %three into %old[%c0, %c1] : tensor<2x2xi8>
  return %new, %old : tensor<2x2xi8>, tensor<2x2xi8>
}

// CHECK{LITERAL}: "slices", "results": [[[2, 4], [10, 12]], [3, 7, 11], [], [[1, 2, 3, 4], [5, 6, 7, 8], [9, 3, 7, 11]]]}
func.func @slices() -> (tensor<2x?xi8>, tensor<3xi8>, tensor<0xi8>, tensor<3x4xi8>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]> : tensor<3x4xi8>
  %strided = tensor.extract_slice %t[0, %c1] [2, %c2] [%c2, 2] : tensor<3x4xi8> to tensor<2x?xi8>
  %column = tensor.extract_slice %t[0, 2] [3, 1] [1, 1] : tensor<3x4xi8> to tensor<3xi8>
  %none = tensor.extract_slice %column[1] [0] [1] : tensor<3xi8> to tensor<0xi8>
  %row = tensor.insert_slice %column into %t[%c2, 1] [1, 3] [1, 1] : tensor<3xi8> into tensor<3x4xi8>
  return %strided, %column, %none, %row : tensor<2x?xi8>, tensor<3xi8>, tensor<0xi8>, tensor<3x4xi8>
}

// CHECK{LITERAL}: "shape", "results": [2, 3, [[7, 7, 7]]]}
func.func @shape() -> (index, index, tensor<?x3xi8>) {
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<7> : tensor<1x3xi8>
  %unranked = tensor.cast %t : tensor<1x3xi8> to tensor<*xi8>
  %rank = tensor.rank %unranked : tensor<*xi8>
  %size = tensor.dim %unranked, %c1 : tensor<*xi8>
  %ranked = tensor.cast %unranked : tensor<*xi8> to tensor<?x3xi8>
  return %rank, %size, %ranked : index, index, tensor<?x3xi8>
}

// CHECK{LITERAL}: "grow", "results": [[[0, 8, 9, 3, 4]], [[8, 9, 0, 8, 9, 3, 4]]]}
func.func @grow() -> (tensor<1x?xindex>, tensor<1x?xindex>) {
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<[[8, 9]]> : tensor<1x2xindex>
  %padded = tensor.pad %t low[0, 1] high[0, %c2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %j : index
  } : tensor<1x2xindex> to tensor<1x?xindex>
  %joined = tensor.concat dim(1) %t, %padded : (tensor<1x2xindex>, tensor<1x?xindex>) -> tensor<1x?xindex>
  return %padded, %joined : tensor<1x?xindex>, tensor<1x?xindex>
}

// CHECK{LITERAL}: "reshapes", "results": [[1, 2, 3, 4, 5, 6], [[1, 2], [3, 4], [5, 6]], [[1, 2, 3, 4, 5, 6]]]}
func.func @reshapes() -> (tensor<6xi8>, tensor<3x2xi8>, tensor<?x?xi8>) {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %shape = arith.constant dense<[1, 6]> : tensor<2xi32>
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xi8> into tensor<6xi8>
  %tall = tensor.expand_shape %flat [[0, 1]] output_shape [3, 2] : tensor<6xi8> into tensor<3x2xi8>
  %wide = tensor.reshape %t(%shape) : (tensor<2x3xi8>, tensor<2xi32>) -> tensor<?x?xi8>
  return %flat, %tall, %wide : tensor<6xi8>, tensor<3x2xi8>, tensor<?x?xi8>
}

// CHECK{LITERAL}: "vector_elements", "results": [[[null, null], [1, 2]], [1, 2]]}
func.func @vector_elements() -> (tensor<2xvector<2xi8>>, vector<2xi8>) {
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<[1, 2]> : vector<2xi8>
  %empty = tensor.empty() : tensor<2xvector<2xi8>>
  %t = tensor.insert %v into %empty[%c1] : tensor<2xvector<2xi8>>
  %back = tensor.extract %t[%c1] : tensor<2xvector<2xi8>>
  return %t, %back : tensor<2xvector<2xi8>>, vector<2xi8>
}
