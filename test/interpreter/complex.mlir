// RUN: bufsmith run %s --json | FileCheck %s

// CHECK-LABEL: "arithmetic", "results":
func.func @arithmetic() -> (complex<f32>, complex<f32>, complex<f32>, complex<f32>) {
  %a = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %b = complex.constant [3.0 : f32, -5.0 : f32] : complex<f32>
  // CHECK-SAME{LITERAL}: [[4.0, -3.0],
  %0 = complex.add %a, %b : complex<f32>
  // CHECK-SAME{LITERAL}: [-2.0, 7.0],
  %1 = complex.sub %a, %b : complex<f32>
  // CHECK-SAME{LITERAL}: [13.0, 1.0],
  %2 = complex.mul %a, %b : complex<f32>
  // CHECK-SAME{LITERAL}: [-1.0, -2.0]]}
  %3 = complex.neg %a : complex<f32>
  return %0, %1, %2, %3 : complex<f32>, complex<f32>, complex<f32>, complex<f32>
}

// CHECK-LABEL: "parts", "results":
func.func @parts() -> (f32, f32, complex<f32>, complex<f32>) {
  %a = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  // CHECK-SAME{LITERAL}: [1.0,
  %0 = complex.re %a : complex<f32>
  // CHECK-SAME{LITERAL}: 2.0,
  %1 = complex.im %a : complex<f32>
  // CHECK-SAME{LITERAL}: [2.0, 1.0],
  %2 = complex.create %1, %0 : complex<f32>
  // CHECK-SAME{LITERAL}: [1.0, -2.0]]}
  %3 = complex.conj %a : complex<f32>
  return %0, %1, %2, %3 : f32, f32, complex<f32>, complex<f32>
}
