// DEFINE: %{check} = bufsmith check %s --load-pass-plugin %faults
// DEFINE: %{dense} = one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}
// RUN: %{check} --pipeline '%{dense},plant{fault=none}'
// RUN: %status 1 %{check} --pipeline '%{dense},plant{fault=elide-copy}' | FileCheck %s

// CHECK: :[[@LINE+3]]:10: error: memory in plant: 'memref.store': writes to a constant
func.func @constant(%x: i32) -> tensor<i32> {
  %t = arith.constant dense<1> : tensor<i32>
  %new = tensor.insert %x into %t[] : tensor<i32>
  return %new : tensor<i32>
}

// -----

// CHECK: :[[@LINE+2]]:10: error: memory in plant: 'memref.store': writes to an argument that is not writable
func.func @argument(%t: tensor<i32> {bufferization.writable = false}, %x: i32) -> tensor<i32> {
  %new = tensor.insert %x into %t[] : tensor<i32>
  return %new : tensor<i32>
}

// -----

// Any other tensor argument may be overwritten.
// CHECK: read-only.mlir:[[@LINE-3]]: ok (allocations: 0, copies: 0)
func.func @writable(%t: tensor<i32>, %x: i32) -> tensor<i32> {
  %new = tensor.insert %x into %t[] : tensor<i32>
  return %new : tensor<i32>
}
