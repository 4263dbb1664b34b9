// RUN: %status 3 bufsmith run %s --json | FileCheck %s

// CHECK: "divide_by_zero", "verdict": "undefined", "message": "'arith.divsi': divides by zero (line [[@LINE+3]])"
func.func @divide_by_zero() {
  %zero = arith.constant 0 : i8
  %0 = arith.divsi %zero, %zero : i8
  return
}

// CHECK: "overflow", "verdict": "undefined", "message": "'func.return': returns a value that {{.*}} is poison
func.func @overflow() -> i8 {
  %big = arith.constant 100 : i8
  %0 = arith.addi %big, %big overflow<nsw> : i8
  return %0 : i8
}

// CHECK: "wide_shift", "verdict": "undefined", "message": "'func.return': returns a value that {{.*}} is poison
func.func @wide_shift() -> i8 {
  %eight = arith.constant 8 : i8
  %0 = arith.shrui %eight, %eight : i8
  return %0 : i8
}

// CHECK: "inexact_division", "verdict": "undefined", "message": "'func.return': returns a value that {{.*}} is poison
func.func @inexact_division() -> i8 {
  %seven = arith.constant 7 : i8
  %two = arith.constant 2 : i8
  %0 = arith.divsi %seven, %two exact : i8
  return %0 : i8
}

// CHECK: "inexact_shift", "verdict": "undefined", "message": "'func.return': returns a value that {{.*}} is poison
func.func @inexact_shift() -> i8 {
  %seven = arith.constant 7 : i8
  %two = arith.constant 2 : i8
  %0 = arith.shrui %seven, %two exact : i8
  return %0 : i8
}

// CHECK: "lossy_truncation", "verdict": "undefined", "message": "'func.return': returns a value that {{.*}} is poison
func.func @lossy_truncation() -> i3 {
  %seven = arith.constant 7 : i8
  %0 = arith.trunci %seven overflow<nsw> : i8 to i3
  return %0 : i3
}

// CHECK: "fast_math", "verdict": "undefined", "message": "'func.return': returns a value that {{.*}} is poison
func.func @fast_math() -> f32 {
  %zero = arith.constant 0.0 : f32
  %0 = arith.divf %zero, %zero fastmath<nnan> : f32
  return %0 : f32
}

// CHECK: "branch_on_poison", "verdict": "undefined", "message": "'scf.if': branches or indexes on a poison value
func.func @branch_on_poison() {
  %0 = ub.poison : i1
  scf.if %0 {}
  return
}

// CHECK: "index_on_unspecified", "verdict": "undefined", "message": "'tensor.extract': branches or indexes on an unspecified value
func.func @index_on_unspecified() {
  %c0 = arith.constant 0 : index
  %t = tensor.empty() : tensor<2xindex>
  %0 = tensor.extract %t[%c0] : tensor<2xindex>
  %1 = tensor.extract %t[%0] : tensor<2xindex>
  return
}

// CHECK: "observed_slice", "verdict": "undefined", "message": "'func.return': returns a value that was read out of bounds
func.func @observed_slice() -> tensor<2xi8> {
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<1> : tensor<2xi8>
  %0 = tensor.extract_slice %t[%c1] [2] [1] : tensor<2xi8> to tensor<2xi8>
  return %0 : tensor<2xi8>
}

// CHECK: "wrong_cast", "verdict": "undefined", "message": "'func.return': returns a value that was read out of bounds
func.func @wrong_cast() -> tensor<3xi8> {
  %c2 = arith.constant 2 : index
  %t = tensor.empty(%c2) : tensor<?xi8>
  %0 = tensor.cast %t : tensor<?xi8> to tensor<3xi8>
  return %0 : tensor<3xi8>
}

// CHECK: "unobserved_load", "verdict": "undefined", "message": "'memref.load': index [2] is out of bounds for sizes [2]
func.func @unobserved_load() {
  %c2 = arith.constant 2 : index
  %buffer = memref.alloc() : memref<2xi8>
  %0 = memref.load %buffer[%c2] : memref<2xi8>
  return
}

// CHECK: "negative_size", "verdict": "undefined", "message": "'tensor.empty': negative size in [-1]
func.func @negative_size() {
  %size = arith.constant -1 : index
  %0 = tensor.empty(%size) : tensor<?xi8>
  return
}

// CHECK: "shapes_differ", "verdict": "undefined", "message": "'linalg.copy': the operands' shapes do not agree
func.func @shapes_differ() {
  %c2 = arith.constant 2 : index
  %a = tensor.empty(%c2) : tensor<?xi8>
  %b = tensor.empty() : tensor<3xi8>
  %0 = linalg.copy ins(%a : tensor<?xi8>) outs(%b : tensor<3xi8>) -> tensor<3xi8>
  return
}

// CHECK: "zero_step", "verdict": "undefined", "message": "'scf.for': the loop's step is not positive
func.func @zero_step() {
  %c1 = arith.constant 1 : index
  %zero = arith.subi %c1, %c1 : index
  scf.for %i = %zero to %c1 step %zero {}
  return
}

// CHECK: "assertion", "verdict": "undefined", "message": "'cf.assert': assertion failed: \"quoted\"
func.func @assertion() {
  %false = arith.constant false
  cf.assert %false, "\"quoted\""
  return
}

// CHECK: "escaped_stack", "verdict": "undefined", "message": "'func.return': uses a buffer after it was freed
func.func @escaped_stack() -> memref<i8> {
  %0 = memref.alloca() : memref<i8>
  return %0 : memref<i8>
}

// CHECK: "freed_by_dealloc", "verdict": "undefined", "message": "'memref.dealloc': frees a buffer twice
func.func @freed_by_dealloc() {
  %true = arith.constant true
  %0 = memref.alloc() : memref<i8>
  bufferization.dealloc (%0 : memref<i8>) if (%true)
  memref.dealloc %0 : memref<i8>
  return
}

// CHECK: "freed_tensor", "verdict": "undefined", "message": "'func.return': uses a tensor after its dealloc_tensor
func.func @freed_tensor() -> tensor<i8> {
  %0 = bufferization.alloc_tensor() : tensor<i8>
  bufferization.dealloc_tensor %0 : tensor<i8>
  return %0 : tensor<i8>
}

// CHECK: "write_under_tensor", "verdict": "undefined", "message": "'tensor.extract': uses a tensor whose buffer was written or freed
func.func @write_under_tensor() {
  %one = arith.constant 1 : i8
  %buffer = memref.alloc() : memref<i8>
  %t = bufferization.to_tensor %buffer restrict : memref<i8> to tensor<i8>
  memref.store %one, %buffer[] : memref<i8>
  %0 = tensor.extract %t[] : tensor<i8>
  return
}

// CHECK: "second_view", "verdict": "undefined", "message": "'func.return': uses a tensor whose buffer
func.func @second_view() -> tensor<i8> {
  %buffer = memref.alloc() : memref<i8>
  %first = bufferization.to_tensor %buffer restrict : memref<i8> to tensor<i8>
  %second = bufferization.to_tensor %buffer restrict : memref<i8> to tensor<i8>
  return %first : tensor<i8>
}

// CHECK: "last_writer_wins", "verdict": "undefined", "message": "'func.return': returns a value that depends on the order of parallel iterations
func.func @last_writer_wins() -> memref<index> {
  %buffer = memref.alloc() : memref<index>
  scf.forall (%i) in (2) {
    memref.store %i, %buffer[] : memref<index>
  }
  return %buffer : memref<index>
}

// CHECK: "read_of_neighbour", "verdict": "undefined", "message": "'tensor.parallel_insert_slice': races with an access in another iteration
func.func @read_of_neighbour() -> tensor<2xi8> {
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[1, 2]> : tensor<2xi8>
  %0 = scf.forall (%i) in (2) shared_outs(%out = %t) -> tensor<2xi8> {
    %last = tensor.extract %out[%c1] : tensor<2xi8>
    %part = tensor.splat %last : tensor<1xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xi8> into tensor<2xi8>
    }
  }
  return %0 : tensor<2xi8>
}
