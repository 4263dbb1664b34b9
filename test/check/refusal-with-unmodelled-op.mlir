// RUN: %status 3 bufsmith check %s --pipeline buffer-deallocation-pipeline --json | FileCheck %s
// CHECK: unknown memory side effects{{.*}}"verdict":"refused"

func.func @main() {
  %m = memref.alloc() : memref<4xi32>
  "our.use"(%m) : (memref<4xi32>) -> ()
  return
}
