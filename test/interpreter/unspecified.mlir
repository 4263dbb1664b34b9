// RUN: bufsmith run %s --json | FileCheck %s

// Unspecified values flow through arithmetic and selects.
// CHECK{LITERAL}: "flows", "results": [null, null, 1, null]}
func.func @flows() -> (i1, i1, i1, i1) {
  %true = arith.constant true
  %empty = tensor.empty() : tensor<i1>
  %any = tensor.extract %empty[] : tensor<i1>
  %sum = arith.addi %any, %true : i1
  %chosen = arith.select %true, %any, %true : i1
  %avoided = arith.select %true, %true, %any : i1
  %steered = arith.select %any, %true, %true : i1
  return %sum, %chosen, %avoided, %steered : i1, i1, i1, i1
}

// What is out of bounds or poison is harmless until it is observed.
// CHECK{LITERAL}: "unobserved", "results": [1]}
func.func @unobserved() -> i8 {
  %true = arith.constant true
  %c9 = arith.constant 9 : index
  %one = arith.constant 1 : i8
  %t = tensor.splat %one : tensor<2xi8>
  %element = tensor.extract %t[%c9] : tensor<2xi8>
  %slice = tensor.extract_slice %t[%c9] [2] [1] : tensor<2xi8> to tensor<2xi8>
  %buffer = memref.alloc() : memref<2xi8>
  %view = memref.subview %buffer[%c9] [2] [1] : memref<2xi8> to memref<2xi8, strided<[1], offset: ?>>
  %poison = ub.poison : i8
  %sum = arith.addi %element, %poison : i8
  %result = arith.select %true, %one, %sum : i8
  return %result : i8
}

// Iterations may write one element if they agree on the value.
// CHECK{LITERAL}: "harmless_race", "results": [3]}
func.func @harmless_race() -> memref<index> {
  %c3 = arith.constant 3 : index
  %buffer = memref.alloc() : memref<index>
  scf.forall (%i) in (4) {
    memref.store %c3, %buffer[] : memref<index>
  }
  return %buffer : memref<index>
}
