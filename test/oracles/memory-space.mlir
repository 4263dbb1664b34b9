// DEFINE: %{check} = bufsmith check %s --load-pass-plugin %faults
// RUN: %{check} --pipeline '%bufferize,plant-bufferize{fault=none}'
// RUN: %status 1 %{check} --pipeline '%bufferize,plant-bufferize{fault=move-alloc}' | FileCheck %s
// RUN: %status 1 %{check} --pipeline '%bufferize,plant{fault=claim-space}' | FileCheck %s --check-prefix CLAIM

// Only the bufferizer must keep the memory space: later passes may change it.
// RUN: %{check} --pipeline '%bufferize,plant{fault=move-alloc}'

// CHECK: :[[@LINE+3]]:8: error: memory in plant-bufferize: an alloc_tensor in memory space 1 : i64 is allocated as memref<i32, 99>
// CLAIM: error: memory in plant: 'memref.store': uses a buffer that contradicts its type: {{.*}} memory space 99
func.func @main(%x: i32) -> i32 {
  %t = bufferization.alloc_tensor() {memory_space = 1} : tensor<i32>
  %new = tensor.insert %x into %t[] : tensor<i32>
  %y = tensor.extract %new[] : tensor<i32>
  return %y : i32
}
