// A stale element shows downstream of free rounding and a free sign.
// DEFINE: %{check} = bufsmith check %s --load-pass-plugin %faults
// RUN: %{check} --pipeline '%bufferize,plant{fault=none}'
// RUN: %status 1 %{check} --pipeline '%bufferize,plant{fault=elide-copy}' | FileCheck %s

// CHECK: wrong-result in plant: result #0
func.func @main() -> (f32, tensor<2xf32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %three = arith.constant 3.0 : f32
  %seven = arith.constant 7.0 : f32
  %old = tensor.from_elements %three, %three : tensor<2xf32>
  %new = tensor.insert %seven into %old[%c0] : tensor<2xf32>
  %element = tensor.extract %old[%c0] : tensor<2xf32>
  %root = math.sqrt %element fastmath<fast> : f32
  %free_zero = arith.mulf %zero, %seven fastmath<nsz> : f32
  %signed = math.copysign %root, %free_zero : f32
  %positive = arith.cmpf ogt, %signed, %zero : f32
  %result = arith.select %positive, %signed, %zero : f32
  return %result, %new : f32, tensor<2xf32>
}
