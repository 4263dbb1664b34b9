// DEFINE: %{check} = bufsmith check %s --load-pass-plugin %faults
// RUN: %{check} --pipeline bufsmith-downstream-bufferize
// RUN: %status 1 %{check} --pipeline 'plant{fault=drop-encodings},bufsmith-downstream-bufferize' | FileCheck %s

// CHECK: :[[@LINE+1]]:1: error: memory in bufsmith-downstream-bufferize: tensor<2x3xi32, "column-major"> asks for the layout strided<[1, 2]>, but became memref<2x3xi32, strided<[?, ?], offset: ?>>
func.func @main(%t: tensor<2x3xi32, "column-major">, %i: index) -> i32 {
  %x = tensor.extract %t[%i, %i] : tensor<2x3xi32, "column-major">
  return %x : i32
}
