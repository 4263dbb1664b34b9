// RUN: %status 3 bufsmith run %s --json 2>&1 | FileCheck %s

// CHECK-DAG: "assumed", "results": [4]}
func.func @assumed() -> index {
  %four = arith.constant 4 : index
  %witness = shape.const_witness true
  %result = shape.assuming %witness -> index {
    shape.assuming_yield %four : index
  }
  return %result : index
}

// CHECK-DAG: a shape constraint does not hold
func.func @violated() {
  %false = arith.constant false
  %witness = shape.cstr_require %false, "never"
  return
}
