// Ops and types for which MLIR has no lowering to the CPU.
// RUN: %status 3 bufsmith run %s --json | FileCheck %s

// CHECK{LITERAL}: "gather_and_scatter", "results": [[[3, 6], [1, 4]], [[[6]], [[1]]], [[3, 2, 1], [6, 5, 4]], [1065353216]]}
func.func @gather_and_scatter() -> (tensor<2x2xi8>, tensor<2x1x1xi8>, tensor<2x3xi8>, tensor<1xi32>) {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %columns = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %swapped = arith.constant dense<[[0], [2]]> : tensor<2x1xindex>
  %points = arith.constant dense<[[1, 2], [0, 0]]> : tensor<2x2xi32>
  %one = arith.constant dense<1.0> : tensor<1xf32>
  %0 = tensor.gather %t[%columns] gather_dims([1]) : (tensor<2x3xi8>, tensor<2x1xindex>) -> tensor<2x2xi8>
  %1 = tensor.gather %t[%points] gather_dims([0, 1]) : (tensor<2x3xi8>, tensor<2x2xi32>) -> tensor<2x1x1xi8>
  %2 = tensor.scatter %0 into %t[%swapped] scatter_dims([1]) unique : (tensor<2x2xi8>, tensor<2x3xi8>, tensor<2x1xindex>) -> tensor<2x3xi8>
  %3 = tensor.bitcast %one : tensor<1xf32> to tensor<1xi32>
  return %0, %1, %2, %3 : tensor<2x2xi8>, tensor<2x1x1xi8>, tensor<2x3xi8>, tensor<1xi32>
}

// CHECK: "repeated_coordinates", "verdict": "undefined", "message": "'tensor.scatter': the coordinates are not unique
func.func @repeated_coordinates(%t: tensor<2xi8>) -> tensor<2xi8> {
  %indices = arith.constant dense<1> : tensor<2x1xindex>
  %0 = tensor.scatter %t into %t[%indices] scatter_dims([0]) unique : (tensor<2xi8>, tensor<2xi8>, tensor<2x1xindex>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// CHECK{LITERAL}: "classify", "results": [[0, 0, 1, 0], [1, 0, 0, 0]]}
func.func @classify() -> (vector<4xi1>, vector<4xi1>) {
  %v = arith.constant dense<[1.0, 0.0, 0x7F800000, 0x7FC00000]> : vector<4xf32>
  %0 = math.isinf %v : vector<4xf32>
  %1 = math.isnormal %v : vector<4xf32>
  return %0, %1 : vector<4xi1>, vector<4xi1>
}

// CHECK{LITERAL}: "nested_vectors", "results": [[[3, 4], [7, 8]]]}
func.func @nested_vectors() -> vector<2x2xi32> {
  %c1 = arith.constant 1 : index
  %value = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %padding = arith.constant dense<[7, 8]> : vector<2xi32>
  %whole = memref.alloca() : memref<vector<2x2xi32>>
  memref.store %value, %whole[] : memref<vector<2x2xi32>>
  %rows = vector.type_cast %whole : memref<vector<2x2xi32>> to memref<2xvector<2xi32>>
  %0 = vector.transfer_read %rows[%c1], %padding : memref<2xvector<2xi32>>, vector<2x2xi32>
  return %0 : vector<2x2xi32>
}

memref.global "private" constant @numbers : memref<2x2xi8> = dense<[[1, 2], [3, 4]]>
// CHECK{LITERAL}: "dma", "results": [[2, 3, null, 4]]}
func.func @dma() -> memref<4xi8, 1> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %source = memref.get_global @numbers : memref<2x2xi8>
  %target = memref.alloc() : memref<4xi8, 1>
  %tag = memref.alloca() : memref<1xi32>
  memref.dma_start %source[%c0, %c1], %target[%c0], %c2, %tag[%c0] : memref<2x2xi8>, memref<4xi8, 1>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c2 : memref<1xi32>
  affine.dma_start %source[1, 1], %target[3], %tag[0], %c1 : memref<2x2xi8>, memref<4xi8, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %c1 : memref<1xi32>
  return %target : memref<4xi8, 1>
}

#tiles = affine_map<(i) -> (i floordiv 2, i mod 2)>
// CHECK{LITERAL}: "tiled_layout", "results": [[null, null, null, 7]]}
func.func @tiled_layout() -> memref<4xi8, #tiles> {
  %seven = arith.constant 7 : i8
  %m = memref.alloc() : memref<4xi8, #tiles>
  affine.store %seven, %m[3] : memref<4xi8, #tiles>
  return %m : memref<4xi8, #tiles>
}

// CHECK: "elided", "results": {{\[}}[[VALUES:\[[1-9], [1-9], [1-9]\]]], [[VALUES]]]}
memref.global "private" constant @weights : memref<3xi32> = dense_resource<__elided__>
func.func @elided() -> (tensor<3xi32>, memref<3xi32>) {
  %0 = arith.constant dense_resource<__elided__> : tensor<3xi32>
  %1 = memref.get_global @weights : memref<3xi32>
  return %0, %1 : tensor<3xi32>, memref<3xi32>
}

// CHECK{LITERAL}: "signedness_casts", "results": [255, [255, 1]]}
func.func @signedness_casts() -> (ui8, tensor<?xui8>) {
  %x = arith.constant -1 : i8
  %t = arith.constant dense<[-1, 1]> : tensor<2xi8>
  %0:2 = builtin.unrealized_conversion_cast %x, %t : i8, tensor<2xi8> to ui8, tensor<?xui8>
  return %0#0, %0#1 : ui8, tensor<?xui8>
}

// CHECK: "other_cast", "verdict": "unsupported", "message": "'builtin.unrealized_conversion_cast': a cast that changes
func.func @other_cast(%x: i32) -> f32 {
  %0 = builtin.unrealized_conversion_cast %x : i32 to f32
  return %0 : f32
}

// CHECK: "view_past_end", "verdict": "undefined", "message": "'affine.load': uses a view that is out of bounds
func.func @view_past_end(%bytes: memref<8xi8>) -> i32 {
  %c4 = arith.constant 4 : index
  %view = memref.view %bytes[%c4][] : memref<8xi8> to memref<2xi32>
  %x = affine.load %view[0] : memref<2xi32>
  return %x : i32
}

// CHECK: "view_of_freed_bytes", "verdict": "undefined", "message": "'affine.load': uses a buffer after it was freed
func.func @view_of_freed_bytes() -> i32 {
  %c0 = arith.constant 0 : index
  %bytes = memref.alloc() : memref<8xi8>
  %view = memref.view %bytes[%c0][] : memref<8xi8> to memref<2xi32>
  memref.dealloc %bytes : memref<8xi8>
  %x = affine.load %view[0] : memref<2xi32>
  return %x : i32
}
