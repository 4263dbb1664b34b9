// DEFINE: %{check} = bufsmith check --load-pass-plugin %faults
// RUN: %{check} %s --pipeline '%bufferize,plant{fault=none}'
// RUN: %status 1 %{check} %s --pipeline '%bufferize,plant{fault=copy-in-loop}' | FileCheck %s
// CHECK: error: allocations in plant:

// Without the mark, no number of copies is wrong.
// RUN: sed 's/attributes {bufsmith.copy_free}//' %s > %t.mlir
// RUN: %{check} %t.mlir --pipeline '%bufferize,plant{fault=copy-in-loop}'

module attributes {bufsmith.copy_free} {
  func.func @main(%in: tensor<4xf32>, %out: tensor<4xf32>) -> tensor<4xf32> {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%t = %out) -> tensor<4xf32> {
      %x = tensor.extract %in[%i] : tensor<4xf32>
      %next = tensor.insert %x into %t[%i] : tensor<4xf32>
      scf.yield %next : tensor<4xf32>
    }
    return %r : tensor<4xf32>
  }
}
