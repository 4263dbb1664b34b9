// MLIR documents recursion as unsupported, so a bug that does not need it is shown without it.
// RUN: printf '#!/bin/sh\ngrep -q "call @" "$1"\n' > %t.sh && chmod +x %t.sh
// RUN: bufsmith reduce %s --test %t.sh | FileCheck %s --implicit-check-not 'call @count('

// CHECK: call @count_
func.func @count(%n: index) -> index attributes {bufsmith.inputs = [[1 : index]]} {
  %zero = arith.constant 0 : index
  %more = arith.cmpi ne, %n, %zero : index
  %result = scf.if %more -> index {
    %inner = func.call @count(%zero) : (index) -> index
    scf.yield %inner : index
  } else {
    scf.yield %n : index
  }
  return %result : index
}
