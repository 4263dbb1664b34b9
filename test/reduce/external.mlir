// DEFINE: %{target} = --opt mlir-opt --opt-arg=--load-pass-plugin=%faults
// RUN: bufsmith reduce %s %{target} --pipeline 'plant-only{fault=invalid when=arith.mulf},cse' -o %t.mlir
// RUN: FileCheck %s --input-file %t.mlir --implicit-check-not cse --implicit-check-not tensor.
// CHECK: = arith.mulf
// RUN: %status 1 bufsmith check %t.mlir %{target} | FileCheck %s --check-prefix SAME
// SAME: error: invalid-ir in plant

func.func @main(%t: tensor<4xf32>) -> f32 {
  %c1 = arith.constant 1 : index
  %x = tensor.extract %t[%c1] : tensor<4xf32>
  %y = arith.mulf %x, %x : f32
  %u = tensor.insert %y into %t[%c1] : tensor<4xf32>
  %z = tensor.extract %u[%c1] : tensor<4xf32>
  return %z : f32
}
