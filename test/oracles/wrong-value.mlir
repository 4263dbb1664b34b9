// DEFINE: %{check} = bufsmith check %s --load-pass-plugin %faults
// RUN: %{check} --pipeline '%bufferize,plant{fault=none},cse'
// RUN: %status 1 %{check} --pipeline '%bufferize,cse,plant{fault=elide-copy},cse' | FileCheck %s
// RUN: %status 1 %{check} --pipeline '%bufferize,plant{fault=elide-copy}' --json | FileCheck %s --check-prefix JSON
// RUN: %status 1 %{check} --pipeline '%bufferize,plant{fault=drop-copy}' | FileCheck %s --check-prefix UNSET

// JSON: "kind":"wrong-result",{{.*}}"pass":"plant",{{.*}}"signature":"wrong-result: plant: wrong value"{{.*}}"verdict":"finding"
// CHECK: :[[@LINE+12]]:3: error: wrong-result in plant: result #0 is 7, expected 3
// CHECK: :[[@LINE+10]]:10: note: 'tensor.extract' read 7, expected 3
// CHECK: :[[@LINE+8]]:10: note: the element was last written by this 'tensor.insert'
// UNSET: :[[@LINE+9]]:3: error: memory in plant: result #1 at [1] is uninitialised, expected 3
func.func @main() -> (i32, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %three = arith.constant 3 : i32
  %seven = arith.constant 7 : i32
  %t = tensor.from_elements %three, %three : tensor<2xi32>

  %new = tensor.insert %seven into %t[%c0] : tensor<2xi32>
  %old = tensor.extract %t[%c0] : tensor<2xi32>
  return %old, %new : i32, tensor<2xi32>
}
