// DEFINE: %{check} = bufsmith check %s --load-pass-plugin %faults
// DEFINE: %{freed} = %bufferize,buffer-deallocation-pipeline
// RUN: %{check} --pipeline '%{freed},plant{fault=none}'
// RUN: %status 1 %{check} --pipeline '%{freed},plant{fault=free-early}' | FileCheck %s --check-prefix EARLY
// RUN: %status 1 %{check} --pipeline '%{freed},plant{fault=free-twice}' | FileCheck %s --check-prefix TWICE
// RUN: %status 1 %{check} --pipeline '%{freed},plant{fault=free-argument}' | FileCheck %s --check-prefix FOREIGN
// RUN: %status 1 %{check} --pipeline '%{freed},plant{fault=leak}' | FileCheck %s --check-prefix LEAK

// Nothing leaks until a deallocation pass has run.
// RUN: %{check} --pipeline '%bufferize,plant{fault=leak}'
// RUN: %status 1 %{check} --pipeline '%bufferize,plant{fault=none}' --deallocator plant | FileCheck %s --check-prefix LEAK

// EARLY: :[[@LINE+9]]:8: error: memory in plant: 'memref.store': uses a buffer after it was freed
// EARLY: :[[@LINE+8]]:8: note: the buffer is allocated by 'memref.alloc' here
// EARLY: note: the buffer is freed by 'memref.dealloc' here
// TWICE: error: memory in plant: 'memref.dealloc': frees a buffer twice
// TWICE: note: the buffer is freed by 'memref.dealloc' here
// FOREIGN: error: memory in plant: 'memref.dealloc': frees an argument, which it does not own
// LEAK: error: memory in plant: 'func.return': leaks a buffer
// LEAK: :[[@LINE+2]]:8: note: the buffer is allocated by 'memref.alloc' here
func.func @main(%unused: tensor<2xi32>, %x: i32, %i: index) -> i32 {
  %t = tensor.from_elements %x, %x : tensor<2xi32>
  %y = tensor.extract %t[%i] : tensor<2xi32>
  return %y : i32
}
