// DEFINE: %{check} = bufsmith check %s --load-pass-plugin %faults
// DEFINE: %{dense} = one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}
// RUN: %{check} --pipeline '%{dense},plant{fault=none}'
// RUN: %status 1 %{check} --pipeline '%{dense},plant{fault=elide-copy}' | FileCheck %s

// CHECK: :[[@LINE+3]]:10: error: memory in plant: 'memref.copy': copies between overlapping views
func.func @shift(%t: tensor<4xi32>) -> tensor<4xi32> {
  %part = tensor.extract_slice %t[0] [3] [1] : tensor<4xi32> to tensor<3xi32>
  %new = tensor.insert_slice %part into %t[1] [3] [1] : tensor<3xi32> into tensor<4xi32>
  return %new : tensor<4xi32>
}

// -----

// A copy of each element onto itself is legal, and is not counted.
// CHECK: ok (allocations: 0, copies: 0)
func.func @round_trip(%t: tensor<4xi32>) -> tensor<4xi32> {
  %part = tensor.extract_slice %t[1] [3] [1] : tensor<4xi32> to tensor<3xi32>
  %new = tensor.insert_slice %part into %t[1] [3] [1] : tensor<3xi32> into tensor<4xi32>
  return %new : tensor<4xi32>
}
