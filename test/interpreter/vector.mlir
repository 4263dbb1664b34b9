// RUN: bufsmith run %s --json | FileCheck %s

// CHECK{LITERAL}: "transfer_read", "results": [[5, 6, 0], [[1, 4], [2, 0], [0, 0]], [[2, 2], [5, 5]]]}
func.func @transfer_read() -> (vector<3xi8>, vector<3x2xi8>, vector<2x2xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant 0 : i8
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %mask = arith.constant dense<[[true, true, false], [true, false, false]]> : vector<2x3xi1>
  %padded = vector.transfer_read %t[%c1, %c1], %pad : tensor<2x3xi8>, vector<3xi8>
  %turned = vector.transfer_read %t[%c0, %c0], %pad, %mask {permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<2x3xi8>, vector<3x2xi8>
  %spread = vector.transfer_read %t[%c0, %c1], %pad {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (i, 0)>} : tensor<2x3xi8>, vector<2x2xi8>
  return %padded, %turned, %spread : vector<3xi8>, vector<3x2xi8>, vector<2x2xi8>
}

// CHECK{LITERAL}: "transfer_write", "results": [[1, 7, 8], [1, 7, 3], [1, 8, 9]]}
func.func @transfer_write() -> (tensor<3xi8>, tensor<3xi8>, vector<3xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant 0 : i8
  %t = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %v = arith.constant dense<[7, 8, 9]> : vector<3xi8>
  %first = vector.create_mask %c1 : vector<3xi1>
  %clipped = vector.transfer_write %v, %t[%c1] : vector<3xi8>, tensor<3xi8>
  %masked = vector.mask %first { vector.transfer_write %v, %t[%c1] : vector<3xi8>, tensor<3xi8> } : vector<3xi1> -> tensor<3xi8>
  %mixed = vector.mask %first, %v { vector.transfer_read %t[%c0], %pad : tensor<3xi8>, vector<3xi8> } : vector<3xi1> -> vector<3xi8>
  return %clipped, %masked, %mixed : tensor<3xi8>, tensor<3xi8>, vector<3xi8>
}

// The masked lane would be out of bounds.
// CHECK{LITERAL}: "indexed", "results": [[4, 2, 9], [1, 8, 3, 7]]}
func.func @indexed() -> (vector<3xi8>, tensor<4xi8>) {
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi8>
  %v = arith.constant dense<[7, 8, 9]> : vector<3xi8>
  %at = arith.constant dense<[2, 0, 50]> : vector<3xi32>
  %mask = vector.constant_mask [2] : vector<3xi1>
  %gathered = vector.gather %t[%c1] [%at], %mask, %v : tensor<4xi8>, vector<3xi32>, vector<3xi1>, vector<3xi8> into vector<3xi8>
  %scattered = vector.scatter %t[%c1] [%at], %mask, %v : tensor<4xi8>, vector<3xi32>, vector<3xi1>, vector<3xi8> -> tensor<4xi8>
  return %gathered, %scattered : vector<3xi8>, tensor<4xi8>
}

// CHECK{LITERAL}: "loads_and_stores", "results": [[7, 8, 7, null], [8, 7], [8, 8]]}
func.func @loads_and_stores() -> (memref<4xi8>, vector<2xi8>, vector<2xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[7, 8]> : vector<2xi8>
  %first = vector.constant_mask [1] : vector<2xi1>
  %buffer = memref.alloc() : memref<4xi8>
  vector.store %v, %buffer[%c0] : memref<4xi8>, vector<2xi8>
  vector.maskedstore %buffer[%c2], %first, %v : memref<4xi8>, vector<2xi1>, vector<2xi8>
  %plain = vector.load %buffer[%c1] : memref<4xi8>, vector<2xi8>
  %masked = vector.maskedload %buffer[%c1], %first, %v : memref<4xi8>, vector<2xi1>, vector<2xi8> into vector<2xi8>
  return %buffer, %plain, %masked : memref<4xi8>, vector<2xi8>, vector<2xi8>
}

// CHECK{LITERAL}: "lanes", "results": [[3, 4], [[3, 4], [3, 4]], [[1, 2], [3, 3]], [4, 3]]}
func.func @lanes() -> (vector<2xi8>, vector<2x2xi8>, vector<2x2xi8>, vector<2xi8>) {
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %row = vector.extract %v[%c1] : vector<2xi8> from vector<2x2xi8>
  %rows = vector.broadcast %row : vector<2xi8> to vector<2x2xi8>
  %parts:2 = vector.to_elements %row : vector<2xi8>
  %changed = vector.insert %parts#0, %v[1, %c1] : i8 into vector<2x2xi8>
  %swapped = vector.from_elements %parts#1, %parts#0 : vector<2xi8>
  return %row, %rows, %changed, %swapped : vector<2xi8>, vector<2x2xi8>, vector<2x2xi8>, vector<2xi8>
}

// CHECK{LITERAL}: "shapes", "results": [[[0, 1, 2], [3, 4, 5]], [[0, 3], [1, 4], [2, 5]], [[4, 5]]]}
func.func @shapes() -> (vector<2x3xindex>, vector<3x2xindex>, vector<1x2xindex>) {
  %count = vector.step : vector<6xindex>
  %wide = vector.shape_cast %count : vector<6xindex> to vector<2x3xindex>
  %tall = vector.transpose %wide, [1, 0] : vector<2x3xindex> to vector<3x2xindex>
  %corner = vector.extract_strided_slice %wide {offsets = [1, 1], sizes = [1, 2], strides = [1, 1]} : vector<2x3xindex> to vector<1x2xindex>
  return %wide, %tall, %corner : vector<2x3xindex>, vector<3x2xindex>, vector<1x2xindex>
}

// CHECK{LITERAL}: "scalable", "results": [2, [1, 1, 0, 0], [1, 1, 1, 1], 2]}
func.func @scalable() -> (index, vector<[2]xi1>, vector<[2]xi1>, vector<index>) {
  %scale = vector.vscale
  %half = vector.create_mask %scale : vector<[2]xi1>
  %all = vector.constant_mask [2] : vector<[2]xi1>
  %rank0 = vector.broadcast %scale : index to vector<index>
  return %scale, %half, %all, %rank0 : index, vector<[2]xi1>, vector<[2]xi1>, vector<index>
}
