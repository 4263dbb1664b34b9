// RUN: bufsmith run %s --json | FileCheck %s

func.func private @factorial(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %done = arith.cmpi sle, %n, %c1 : i32
  cf.cond_br %done, ^exit(%c1 : i32), ^recurse
^recurse:
  %less = arith.subi %n, %c1 : i32
  %rest = call @factorial(%less) : (i32) -> i32
  %product = arith.muli %n, %rest : i32
  cf.br ^exit(%product : i32)
^exit(%result: i32):
  return %result : i32
}

// CHECK{LITERAL}: "recursion", "results": [120]}
func.func @recursion() -> i32 {
  %c5 = arith.constant 5 : i32
  %result = call @factorial(%c5) : (i32) -> i32
  return %result : i32
}

// Block arguments are assigned all at once, so the loop swaps them.
// CHECK{LITERAL}: "switch", "results": [-1, 4]}
func.func @switch() -> (i8, i8) {
  %true = arith.constant true
  %x = arith.constant -1 : i8
  %y = arith.constant 4 : i8
  cf.assert %true, "holds"
  cf.br ^loop(%x, %y : i8, i8)
^loop(%a: i8, %b: i8):
  cf.switch %a : i8, [default: ^exit(%b, %a : i8, i8), 0: ^exit(%a, %a : i8, i8), -1: ^loop(%b, %a : i8, i8)]
^exit(%first: i8, %second: i8):
  return %first, %second : i8, i8
}

ml_program.global private mutable @state(dense<[1, 2]> : tensor<2xi8>) : tensor<2xi8>
ml_program.global private @fixed(dense<[5, 6]> : tensor<2xi8>) : tensor<2xi8>

// CHECK{LITERAL}: "globals", "results": [[1, 2], [5, 6]]}
func.func @globals() -> (tensor<2xi8>, tensor<2xi8>) {
  %before = ml_program.global_load @state : tensor<2xi8>
  %fixed = ml_program.global_load_const @fixed : tensor<2xi8>
  ml_program.global_store @state = %fixed : tensor<2xi8>
  %after = ml_program.global_load @state : tensor<2xi8>
  return %before, %after : tensor<2xi8>, tensor<2xi8>
}

// Each entry point starts from the initial values.
// CHECK{LITERAL}: "fresh_globals", "results": [[1, 2]]}
func.func @fresh_globals() -> tensor<2xi8> {
  %state = ml_program.global_load @state : tensor<2xi8>
  return %state : tensor<2xi8>
}
