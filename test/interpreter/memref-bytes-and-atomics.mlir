// RUN: bufsmith run %s --json | FileCheck %s
// RUN: bufsmith check %s --native --json --pipeline %bufferize | FileCheck %s --check-prefix NATIVE --implicit-check-not native
// MLIR's folders are a second reference.
// RUN: bufsmith check %s --pipeline canonicalize
// NATIVE-COUNT-4: "native":"agrees"

// CHECK{LITERAL}: "views_share_bytes", "results": [2, 16256, 2.0]}
func.func @views_share_bytes() -> (i8, i16, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c9 = arith.constant 9 : index
  %one = arith.constant 1.0 : f32
  %high = arith.constant 16384 : i16
  %short = arith.constant 513 : i16
  %bytes = memref.alloc() : memref<12xi8>
  %floats = memref.view %bytes[%c0][] : memref<12xi8> to memref<2xf32>
  %shorts = memref.view %bytes[%c4][%c4] : memref<12xi8> to memref<?xi16>
  memref.store %one, %floats[%c1] : memref<2xf32>
  %1 = memref.load %shorts[%c1] : memref<?xi16>
  affine.store %short, %shorts[2] : memref<?xi16>
  %0 = memref.load %bytes[%c9] : memref<12xi8>
  memref.store %high, %shorts[%c1] : memref<?xi16>
  %2 = memref.load %floats[%c1] : memref<2xf32>
  return %0, %1, %2 : i8, i16, f32
}

// -----

// The deallocation of a returned view is that of its bytes.
// CHECK{LITERAL}: "returned_view", "results": [[5, 5]]}
func.func @returned_view() -> memref<2xi32> {
  %c4 = arith.constant 4 : index
  %five = arith.constant 5 : i32
  %bytes = memref.alloc() : memref<12xi8>
  %view = memref.view %bytes[%c4][] : memref<12xi8> to memref<2xi32>
  linalg.fill ins(%five : i32) outs(%view : memref<2xi32>)
  return %view : memref<2xi32>
}

// -----

// CHECK{LITERAL}: "atomics", "results": [6, 7, 49]}
func.func @atomics() -> (i32, i32, i32) {
  %zero = arith.constant 0 : i32
  %seven = arith.constant 7 : i32
  %m = memref.alloca() : memref<i32>
  memref.store %zero, %m[] : memref<i32>
  affine.parallel (%i) = (0) to (4) {
    %x = arith.index_cast %i : index to i32
    %unused = memref.atomic_rmw addi %x, %m[] : (i32, memref<i32>) -> i32
  }
  %0 = memref.atomic_rmw assign %seven, %m[] : (i32, memref<i32>) -> i32
  %1 = memref.generic_atomic_rmw %m[] : memref<i32> {
  ^bb0(%current: i32):
    %square = arith.muli %current, %current : i32
    memref.atomic_yield %square : i32
  }
  %2 = memref.load %m[] : memref<i32>
  return %0, %1, %2 : i32, i32, i32
}

// -----

// CHECK{LITERAL}: "hints", "results": [7]}
func.func @hints() -> i32 {
  %c0 = arith.constant 0 : index
  %seven = arith.constant 7 : i32
  %a = memref.alloca() : memref<4xi32>
  %b = memref.alloca() : memref<4xi32>
  %distinct:2 = memref.distinct_objects %a, %b : memref<4xi32>, memref<4xi32>
  memref.store %seven, %distinct#1[%c0] : memref<4xi32>
  memref.prefetch %b[%c0], read, locality<1>, data : memref<4xi32>
  affine.prefetch %b[9], read, locality<1>, data : memref<4xi32>
  %x = memref.load %b[%c0] : memref<4xi32>
  return %x : i32
}
