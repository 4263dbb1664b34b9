// A copy of a constant onto itself changes nothing, but machine code crashes on
// it, so the interpreter must not let it pass.
// RUN: %status 3 bufsmith run %s 2>&1 | FileCheck %s

// CHECK: 'memref.copy': writes to a constant
memref.global constant @table : memref<2xi32> = dense<[1, 2]>
func.func @main() {
  %table = memref.get_global @table : memref<2xi32>
  memref.copy %table, %table : memref<2xi32> to memref<2xi32>
  return
}
