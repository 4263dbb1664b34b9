// DEFINE: %{check} = bufsmith check %s --load-pass-plugin %faults
// RUN: %{check} --pipeline '%bufferize,plant{fault=none}'
// RUN: %status 1 %{check} --pipeline '%bufferize,plant{fault=grow-alloc}' | FileCheck %s --check-prefix SHAPE
// RUN: %status 1 %{check} --pipeline '%bufferize,plant{fault=shrink-alloc}' | FileCheck %s --check-prefix BOUNDS

// SHAPE: :[[@LINE+7]]:3: error: wrong-result in plant: the shape of result #0 is [4], expected [3]
// BOUNDS: :[[@LINE+5]]:8: error: memory in plant: 'memref.store': index [2] is out of bounds for sizes [2]
// BOUNDS: :[[@LINE+3]]:12: note: the buffer is allocated by 'memref.alloc' here
func.func @main(%size: index, %last: index) -> tensor<?xindex>
    attributes {bufsmith.inputs = [[3 : index, 2 : index]]} {
  %empty = tensor.empty(%size) : tensor<?xindex>
  %t = tensor.insert %last into %empty[%last] : tensor<?xindex>
  return %t : tensor<?xindex>
}
