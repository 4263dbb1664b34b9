// RUN: bufsmith run %s --json | FileCheck %s
// RUN: bufsmith check %s --native --json --pipeline %bufferize | FileCheck %s --check-prefix NATIVE --implicit-check-not native
// MLIR's folders are a second reference.
// RUN: bufsmith check %s --pipeline canonicalize
// NATIVE-COUNT-5: "native":"agrees"

// CHECK{LITERAL}: "rearrange", "results": [[4, 1, 3], [1, 3, 2, 4], [1, 2], [3, 4], [[0, 0, 0], [0, 1, 2]]]}
func.func @rearrange() -> (vector<3xi8>, vector<4xi8>, vector<2xi8>, vector<2xi8>, vector<2x3xi8>) {
  %a = arith.constant dense<[1, 2]> : vector<2xi8>
  %b = arith.constant dense<[3, 4]> : vector<2xi8>
  %zeros = arith.constant dense<0> : vector<2x3xi8>
  %0 = vector.shuffle %a, %b [3, 0, 2] : vector<2xi8>, vector<2xi8>
  %1 = vector.interleave %a, %b : vector<2xi8> -> vector<4xi8>
  %2, %3 = vector.deinterleave %1 : vector<4xi8> -> vector<2xi8>
  %4 = vector.insert_strided_slice %a, %zeros {offsets = [1, 1], strides = [1]} : vector<2xi8> into vector<2x3xi8>
  return %0, %1, %2, %3, %4 : vector<3xi8>, vector<4xi8>, vector<2xi8>, vector<2xi8>, vector<2x3xi8>
}

// -----

// CHECK{LITERAL}: "bitcast", "results": [[513, 16256], [1, 0, 2, 0, 0, -8, -1, 3], [1065353729]]}
func.func @bitcast() -> (vector<2xi16>, vector<8xi4>, vector<1xi32>) {
  %bytes = arith.constant dense<[1, 2, 128, 63]> : vector<4xi8>
  %0 = vector.bitcast %bytes : vector<4xi8> to vector<2xi16>
  %1 = vector.bitcast %0 : vector<2xi16> to vector<8xi4>
  %float = vector.bitcast %bytes : vector<4xi8> to vector<1xf32>
  %2 = vector.bitcast %float : vector<1xf32> to vector<1xi32>
  return %0, %1, %2 : vector<2xi16>, vector<8xi4>, vector<1xi32>
}

// -----

memref.global "private" @numbers : memref<4xi32> = dense<[1, 2, 3, 4]>
// CHECK{LITERAL}: "expand_and_compress", "results": [[2, 9, 9, 3], [1, 2, 2, 3]]}
func.func @expand_and_compress() -> (vector<4xi32>, vector<4xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %m = memref.get_global @numbers : memref<4xi32>
  %mask = arith.constant dense<[true, false, false, true]> : vector<4xi1>
  %nines = arith.constant dense<9> : vector<4xi32>
  %0 = vector.expandload %m[%c1], %mask, %nines : memref<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.compressstore %m[%c2], %mask, %0 : memref<4xi32>, vector<4xi1>, vector<4xi32>
  %1 = affine.vector_load %m[0] : memref<4xi32>, vector<4xi32>
  return %0, %1 : vector<4xi32>, vector<4xi32>
}

// -----

// CHECK{LITERAL}: "vector_elements", "results": [[[1, 2], [3, 4]], [3, 4]]}
func.func @vector_elements() -> (vector<2x2xi32>, vector<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = arith.constant dense<[1, 2]> : vector<2xi32>
  %second = arith.constant dense<[3, 4]> : vector<2xi32>
  %m = memref.alloca() {alignment = 16} : memref<2x2xi32>
  affine.vector_store %first, %m[0, 0] : memref<2x2xi32>, vector<2xi32>
  affine.vector_store %second, %m[%c0 + 1, 0] : memref<2x2xi32>, vector<2xi32>
  %whole = vector.type_cast %m : memref<2x2xi32> to memref<vector<2x2xi32>>
  %0 = memref.load %whole[] : memref<vector<2x2xi32>>
  %rows = vector.type_cast %whole : memref<vector<2x2xi32>> to memref<2xvector<2xi32>>
  %1 = vector.load %rows[%c1] : memref<2xvector<2xi32>>, vector<2xi32>
  return %0, %1 : vector<2x2xi32>, vector<2xi32>
}

// -----

// CHECK{LITERAL}: "scalable_parts", "results": [[0, 0, 5, 6]]}
func.func @scalable_parts() -> vector<4xi32> {
  %zeros = arith.constant dense<0> : vector<[4]xi32>
  %part = arith.constant dense<[5, 6]> : vector<2xi32>
  %0 = vector.scalable.insert %part, %zeros[2] : vector<2xi32> into vector<[4]xi32>
  %1 = vector.scalable.extract %0[0] : vector<4xi32> from vector<[4]xi32>
  return %1 : vector<4xi32>
}
