// Deallocation makes a callee return a copy of its argument, so a program that
// relies on an alias breaks the contract, and is no finding.

// RUN: %status 3 bufsmith check %s --json --pipeline buffer-deallocation-pipeline | FileCheck %s
// CHECK: "verdict":"undefined"
// RUN: bufsmith check %s --pipeline canonicalize

func.func private @same(%buffer: memref<f32>) -> memref<f32> {
  return %buffer : memref<f32>
}

func.func @main() -> f32 {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %buffer = memref.alloc() : memref<f32>
  memref.store %one, %buffer[] : memref<f32>
  %alias = call @same(%buffer) : (memref<f32>) -> memref<f32>
  memref.store %two, %alias[] : memref<f32>
  %seen = memref.load %buffer[] : memref<f32>
  return %seen : f32
}
