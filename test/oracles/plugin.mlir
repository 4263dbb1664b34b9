// The planted faults load into mlir-opt too, so they can test external targets.
// RUN: mlir-opt %s --load-pass-plugin %faults --pass-pipeline 'builtin.module(plant{fault=free-twice})' | FileCheck %s
// RUN: mlir-opt %s --load-pass-plugin %faults --pass-pipeline 'builtin.module(plant{fault=leak when=scf.for})' | grep memref.dealloc | count 1
// RUN: %status 1 bufsmith check %s --load-pass-plugin %faults --pipeline 'plant{fault=free-twice when=memref.alloc}'
// RUN: %status 3 bufsmith check %s --load-pass-plugin %faults --pipeline 'plant{fault=misspelt}' | FileCheck %s --check-prefix REFUSED

// CHECK-COUNT-2: memref.dealloc
// REFUSED: refused by plant: there is no fault named 'misspelt'
func.func @main() {
  %buffer = memref.alloc() : memref<2xi32>
  memref.dealloc %buffer : memref<2xi32>
  return
}
