// DEFINE: %{check} = bufsmith check %s --load-pass-plugin %faults
// RUN: %{check} --pipeline '%bufferize,plant{fault=none}'
// RUN: %status 1 %{check} --pipeline '%bufferize,plant{fault=claim-shape}' | FileCheck %s --check-prefix SHAPE
// RUN: %status 1 %{check} --pipeline '%bufferize,plant{fault=claim-layout}' | FileCheck %s --check-prefix LAYOUT

// SHAPE: error: memory in plant: 'memref.store': uses a buffer that contradicts its type: it really has sizes [3], strides [1], offset 0
// SHAPE: :[[@LINE+4]]:8: note: the view is made by 'memref.cast' here
// LAYOUT: error: memory in plant: 'memref.load': uses a buffer that contradicts its type: it really has sizes [2], strides [1], offset 1
// LAYOUT: :[[@LINE+3]]:11: note: the view is made by 'memref.cast' here
func.func @main(%x: i32, %i: index) -> i32 {
  %t = tensor.from_elements %x, %x, %x : tensor<3xi32>
  %part = tensor.extract_slice %t[1] [2] [1] : tensor<3xi32> to tensor<2xi32>
  %y = tensor.extract %part[%i] : tensor<2xi32>
  return %y : i32
}
