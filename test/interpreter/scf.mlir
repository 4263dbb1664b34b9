// RUN: bufsmith run %s --json | FileCheck %s

// CHECK{LITERAL}: "branches", "results": [2, 3, 1, 3]}
func.func @branches() -> (index, index, index, index) {
  %false = arith.constant false
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %else = scf.if %false -> index {
    scf.yield %c1 : index
  } else {
    scf.yield %c2 : index
  }
  scf.if %false {
    cf.assert %false, "not reached"
  }
  %case = scf.index_switch %c2 -> index
  case 7 { scf.yield %c1 : index }
  case 2 { scf.yield %c3 : index }
  default { scf.yield %c2 : index }
  %default = scf.index_switch %c2 -> index
  case 0 { scf.yield %c3 : index }
  default { scf.yield %c1 : index }
  %region = scf.execute_region -> index {
    cf.br ^exit(%c3 : index)
  ^exit(%value: index):
    scf.yield %value : index
  }
  return %else, %case, %default, %region : index, index, index, index
}

// The first loop visits -3, 0 and 3; the second never runs.
// CHECK{LITERAL}: "for", "results": [18, 5]}
func.func @for() -> (i8, i8) {
  %from = arith.constant -3 : i8
  %c0 = arith.constant 0 : i8
  %c3 = arith.constant 3 : i8
  %c5 = arith.constant 5 : i8
  %squares = scf.for %i = %from to %c5 step %c3 iter_args(%sum = %c0) -> i8 : i8 {
    %square = arith.muli %i, %i : i8
    %next = arith.addi %sum, %square : i8
    scf.yield %next : i8
  }
  %never = scf.for %i = %c3 to %c0 step %c3 iter_args(%unused = %c5) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %squares, %never : i8, i8
}

// Each trip updates the captured tensor as it was before the loop.
// CHECK{LITERAL}: "captured", "results": [[7, 7, 2]]}
func.func @captured() -> tensor<3xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %t = tensor.splat %c7 : tensor<3xindex>
  %empty = tensor.empty() : tensor<3xindex>
  %last = scf.for %i = %c0 to %c3 step %c1 iter_args(%unused = %empty) -> tensor<3xindex> {
    %new = tensor.insert %i into %t[%i] : tensor<3xindex>
    scf.yield %new : tensor<3xindex>
  }
  return %last : tensor<3xindex>
}

// CHECK{LITERAL}: "while", "results": [48]}
func.func @while() -> i32 {
  %c3 = arith.constant 3 : i32
  %c40 = arith.constant 40 : i32
  %result = scf.while (%x = %c3) : (i32) -> i32 {
    %small = arith.cmpi slt, %x, %c40 : i32
    scf.condition(%small) %x : i32
  } do {
  ^bb0(%x: i32):
    %double = arith.addi %x, %x : i32
    scf.yield %double : i32
  }
  return %result : i32
}

// CHECK{LITERAL}: "forall", "results": [[1, 4, 3, 8, 5]]}
func.func @forall() -> tensor<5xi8> {
  %t = arith.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi8>
  %result = scf.forall (%i) = (1) to (5) step (2) shared_outs(%out = %t) -> tensor<5xi8> {
    %own = tensor.extract_slice %out[%i] [1] [1] : tensor<5xi8> to tensor<1xi8>
    %double = arith.addi %own, %own : tensor<1xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %double into %out[%i] [1] [1] : tensor<1xi8> into tensor<5xi8>
    }
  }
  return %result : tensor<5xi8>
}

// 3 + (1 + 2) * (1 + 2)
// CHECK{LITERAL}: "parallel", "results": [12]}
func.func @parallel() -> index {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %sum = scf.parallel (%i, %j) = (%c1, %c1) to (%c3, %c3) step (%c1, %c1) init (%c3) -> index {
    %product = arith.muli %i, %j : index
    scf.reduce(%product : index) {
    ^bb0(%a: index, %b: index):
      %next = arith.addi %a, %b : index
      scf.reduce.return %next : index
    }
  }
  return %sum : index
}
