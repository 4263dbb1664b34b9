// RUN: bufsmith run %s --json | FileCheck %s

// CHECK-LABEL: "whole", "results":
func.func @whole() -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %a = arith.constant dense<[2.5, -2.5, 3.5, -0.25]> : tensor<4xf32>
  // CHECK-SAME{LITERAL}: [[3.0, -2.0, 4.0, -0.0],
  %0 = math.ceil %a : tensor<4xf32>
  // CHECK-SAME{LITERAL}: [2.0, -3.0, 3.0, -1.0],
  %1 = math.floor %a : tensor<4xf32>
  // CHECK-SAME{LITERAL}: [2.0, -2.0, 3.0, -0.0]]}
  %2 = math.trunc %a : tensor<4xf32>
  return %0, %1, %2 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: "nearest", "results":
func.func @nearest() -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %a = arith.constant dense<[2.5, -2.5, 3.5, -0.25]> : tensor<4xf32>
  // CHECK-SAME{LITERAL}: [[3.0, -3.0, 4.0, -0.0],
  %0 = math.round %a : tensor<4xf32>
  // CHECK-SAME{LITERAL}: [2.0, -2.0, 4.0, -0.0],
  %1 = math.roundeven %a : tensor<4xf32>
  // CHECK-SAME{LITERAL}: [2.5, 2.5, 3.5, 0.25]]}
  %2 = math.absf %a : tensor<4xf32>
  return %0, %1, %2 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: "exact", "results":
func.func @exact() -> (f32, f32, f32, f32, f32, f32, f32) {
  %a = arith.constant 4.0 : f32
  %b = arith.constant -2.0 : f32
  // CHECK-SAME{LITERAL}: [2.0,
  %0 = math.sqrt %a : f32
  // CHECK-SAME{LITERAL}: 0.5,
  %1 = math.rsqrt %a : f32
  // CHECK-SAME{LITERAL}: 16.0,
  %2 = math.exp2 %a : f32
  // CHECK-SAME{LITERAL}: 2.0,
  %3 = math.log2 %a : f32
  // CHECK-SAME{LITERAL}: 0.0625,
  %4 = math.powf %a, %b : f32
  // CHECK-SAME{LITERAL}: -4.0,
  %5 = math.copysign %a, %b : f32
  // CHECK-SAME{LITERAL}: -4.0]}
  %6 = math.fma %a, %b, %a : f32
  return %0, %1, %2, %3, %4, %5, %6 : f32, f32, f32, f32, f32, f32, f32
}

// The last digits are the C library's.
// CHECK-LABEL: "exponentials", "results":
func.func @exponentials() -> (f64, f64, f64, f64, f64, f64) {
  %a = arith.constant 0.5 : f64
  // CHECK-SAME: [1.648721
  %0 = math.exp %a : f64
  // CHECK-SAME: 0.648721
  %1 = math.expm1 %a : f64
  // CHECK-SAME: -0.693147
  %2 = math.log %a : f64
  // CHECK-SAME: -0.301029
  %3 = math.log10 %a : f64
  // CHECK-SAME: 0.405465
  %4 = math.log1p %a : f64
  // CHECK-SAME: 0.520499
  %5 = math.erf %a : f64
  return %0, %1, %2, %3, %4, %5 : f64, f64, f64, f64, f64, f64
}

// CHECK-LABEL: "angles", "results":
func.func @angles() -> (f64, f64, f64, f64, f64, f64) {
  %a = arith.constant 0.5 : f64
  // CHECK-SAME: [0.479425
  %0 = math.sin %a : f64
  // CHECK-SAME: 0.877582
  %1 = math.cos %a : f64
  // CHECK-SAME: 0.546302
  %2 = math.tan %a : f64
  // CHECK-SAME: 0.463647
  %3 = math.atan %a : f64
  // CHECK-SAME: 0.462117
  %4 = math.tanh %a : f64
  // CHECK-SAME: 0.785398
  %5 = math.atan2 %a, %a : f64
  return %0, %1, %2, %3, %4, %5 : f64, f64, f64, f64, f64, f64
}

// CHECK-LABEL: "bits", "results":
func.func @bits() -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %a = arith.constant dense<[0, 12, -1, -126]> : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [[0, 12, 1, 126],
  %0 = math.absi %a : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [0, 2, 8, 2],
  %1 = math.ctpop %a : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [8, 4, 0, 0],
  %2 = math.ctlz %a : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [8, 2, 0, 1]]}
  %3 = math.cttz %a : tensor<4xi8>
  return %0, %1, %2, %3 : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}
