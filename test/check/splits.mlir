// Each chunk is checked separately, and lines count from the top of the file.
// RUN: %status 2 bufsmith check %s --json --pipeline '%bufferize' | FileCheck %s
// RUN: sed 's/$/\r/' %s > %t.mlir
// RUN: %status 2 bufsmith check %t.mlir --json --pipeline '%bufferize' | FileCheck %s
// RUN: %status 2 bufsmith run %s | FileCheck %s --check-prefix RESULTS

// CHECK: "line":1,{{.*}}"verdict":"ok"
// RESULTS: @first -> (1)
// RESULTS-NEXT: @second -> (1)
func.func private @never_called(tensor<2xi32>)
func.func private @helper() -> i32 {
  %one = arith.constant 1 : i32
  return %one : i32
}
func.func @first() -> i32 {
  %one = call @helper() : () -> i32
  return %one : i32
}
func.func @second() -> i32 {
  %one = call @first() : () -> i32
  return %one : i32
}

// -----

// CHECK-NEXT: "line":[[@LINE-2]],"message":"{{.*}}.mlir:[[@LINE+2]]:10: use of undeclared SSA value name","verdict":"invalid-input"
func.func @broken() -> i32 {
  return %missing : i32
}

// -----

// The line is the file's own, whatever the debug location says.
// CHECK-NEXT: "message":"'our.op': the op is not modelled (line [[@LINE+2]])"{{.*}}"verdict":"unsupported"
func.func @unregistered() {
  "our.op"() : () -> () loc("model.py":1000:1)
  return
}

// -----

// CHECK-NEXT: "message":"'memref.dealloc': frees a buffer twice (line [[@LINE+4]])"{{.*}}"verdict":"undefined"
func.func @undefined() {
  %buffer = memref.alloc() : memref<i8>
  memref.dealloc %buffer : memref<i8>
  memref.dealloc %buffer : memref<i8>
  return
}

// -----

// CHECK-NEXT: "message":"there is no public function to run",{{.*}}"verdict":"unsupported"
func.func private @only_declared()

// -----

// CHECK-NOT: verdict
// RESULTS-NOT: @
