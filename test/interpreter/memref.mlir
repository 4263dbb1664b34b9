// RUN: bufsmith run %s --json | FileCheck %s

memref.global constant @table : memref<2x3xi8> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global constant @shape : memref<2xindex> = dense<[3, 2]>

// CHECK{LITERAL}: "allocate", "results": [[null, 7], [null, 7, null], 7]}
func.func @allocate() -> (memref<?xi8>, memref<3xi8>, i8) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %seven = arith.constant 7 : i8
  %heap = memref.alloc(%c2) : memref<?xi8>
  %small = memref.alloc() : memref<2xi8>
  %loaded = memref.alloca_scope -> i8 {
    %stack = memref.alloca() : memref<2xi8>
    memref.store %seven, %stack[%c1] : memref<2xi8>
    memref.copy %stack, %heap : memref<2xi8> to memref<?xi8>
    memref.copy %stack, %small : memref<2xi8> to memref<2xi8>
    %value = memref.load %stack[%c1] : memref<2xi8>
    memref.alloca_scope.return %value : i8
  }
  %grown = memref.realloc %small : memref<2xi8> to memref<3xi8>
  return %heap, %grown, %loaded : memref<?xi8>, memref<3xi8>, i8
}

// CHECK{LITERAL}: "subview", "results": [[4, 6], 1, 3, 2, 2]}
func.func @subview() -> (memref<2xi8, strided<[2], offset: 3>>, memref<i8>, index, index, index) {
  %table = memref.get_global @table : memref<2x3xi8>
  %view = memref.subview %table[1, 0] [1, 2] [1, 2] : memref<2x3xi8> to memref<2xi8, strided<[2], offset: 3>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %view : memref<2xi8, strided<[2], offset: 3>> -> memref<i8>, index, index, index
  return %view, %base, %offset, %size, %stride : memref<2xi8, strided<[2], offset: 3>>, memref<i8>, index, index, index
}

// CHECK{LITERAL}: "reshapes", "results": [[1, 2, 3, 4, 5, 6], [[1, 2], [3, 4], [5, 6]], [[1, 2], [3, 4], [5, 6]]]}
func.func @reshapes() -> (memref<6xi8>, memref<3x2xi8>, memref<?x?xi8>) {
  %table = memref.get_global @table : memref<2x3xi8>
  %shape = memref.get_global @shape : memref<2xindex>
  %flat = memref.collapse_shape %table [[0, 1]] : memref<2x3xi8> into memref<6xi8>
  %tall = memref.expand_shape %flat [[0, 1]] output_shape [3, 2] : memref<6xi8> into memref<3x2xi8>
  %same = memref.reshape %table(%shape) : (memref<2x3xi8>, memref<2xindex>) -> memref<?x?xi8>
  return %flat, %tall, %same : memref<6xi8>, memref<3x2xi8>, memref<?x?xi8>
}

// CHECK{LITERAL}: "layouts", "results": [[[1, 4], [2, 5], [3, 6]], [6, 4, 2]]}
func.func @layouts() -> (memref<3x2xi8, strided<[1, 3]>>, memref<3xi8, strided<[-2], offset: 5>>) {
  %table = memref.get_global @table : memref<2x3xi8>
  %turned = memref.transpose %table (i, j) -> (j, i) : memref<2x3xi8> to memref<3x2xi8, strided<[1, 3]>>
  %back = memref.reinterpret_cast %table to offset: [5], sizes: [3], strides: [-2] : memref<2x3xi8> to memref<3xi8, strided<[-2], offset: 5>>
  return %turned, %back : memref<3x2xi8, strided<[1, 3]>>, memref<3xi8, strided<[-2], offset: 5>>
}

// CHECK{LITERAL}: "casts", "results": [2, 3, [[1, 2, 3], [4, 5, 6]]]}
func.func @casts() -> (index, index, memref<2x3xi8, 1>) {
  %c1 = arith.constant 1 : index
  %table = memref.get_global @table : memref<2x3xi8>
  %aligned = memref.assume_alignment %table, 1 : memref<2x3xi8>
  %unranked = memref.cast %aligned : memref<2x3xi8> to memref<*xi8>
  %rank = memref.rank %unranked : memref<*xi8>
  %size = memref.dim %unranked, %c1 : memref<*xi8>
  %moved = memref.memory_space_cast %table : memref<2x3xi8> to memref<2x3xi8, 1>
  return %rank, %size, %moved : index, index, memref<2x3xi8, 1>
}

// A view has the address of its base.
// CHECK{LITERAL}: "addresses", "results": [1, 0]}
func.func @addresses() -> (i1, i1) {
  %a = memref.alloc() : memref<2xi8>
  %b = memref.alloc() : memref<2xi8>
  %view = memref.subview %a[1] [1] [1] : memref<2xi8> to memref<1xi8, strided<[1], offset: 1>>
  %pa = memref.extract_aligned_pointer_as_index %a : memref<2xi8> -> index
  %pb = memref.extract_aligned_pointer_as_index %b : memref<2xi8> -> index
  %pv = memref.extract_aligned_pointer_as_index %view : memref<1xi8, strided<[1], offset: 1>> -> index
  %same = arith.cmpi eq, %pa, %pv : index
  %other = arith.cmpi eq, %pa, %pb : index
  memref.dealloc %a : memref<2xi8>
  return %same, %other : i1, i1
}

// A copy of each element onto itself is legal.
// CHECK{LITERAL}: "buffer_of_buffers", "results": [7]}
func.func @buffer_of_buffers() -> memref<i8> {
  %seven = arith.constant 7 : i8
  %inner = memref.alloc() : memref<i8>
  %outer = memref.alloca() : memref<memref<i8>>
  memref.store %inner, %outer[] : memref<memref<i8>>
  %alias = memref.load %outer[] : memref<memref<i8>>
  memref.store %seven, %alias[] : memref<i8>
  memref.copy %alias, %inner : memref<i8> to memref<i8>
  return %inner : memref<i8>
}
