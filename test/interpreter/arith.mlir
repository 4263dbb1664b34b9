// RUN: bufsmith run %s --json | FileCheck %s

// CHECK-LABEL: "wrapping", "results":
func.func @wrapping() -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %a = arith.constant dense<[7, -7, 100, -128]> : tensor<4xi8>
  %b = arith.constant dense<[2, 2, -3, 1]> : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [[9, -5, 97, -127],
  %0 = arith.addi %a, %b : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [5, -9, 103, 127],
  %1 = arith.subi %a, %b : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [14, -14, -44, -128]]}
  %2 = arith.muli %a, %b : tensor<4xi8>
  return %0, %1, %2 : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: "signed_division", "results":
func.func @signed_division() -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %a = arith.constant dense<[7, -7, 100, -128]> : tensor<4xi8>
  %b = arith.constant dense<[2, 2, -3, 1]> : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [[3, -3, -33, -128],
  %0 = arith.divsi %a, %b : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [4, -3, -33, -128],
  %1 = arith.ceildivsi %a, %b : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [3, -4, -34, -128],
  %2 = arith.floordivsi %a, %b : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [1, -1, 1, 0]]}
  %3 = arith.remsi %a, %b : tensor<4xi8>
  return %0, %1, %2, %3 : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: "unsigned_division", "results":
func.func @unsigned_division() -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %a = arith.constant dense<[7, -7, 100, -128]> : tensor<4xi8>
  %b = arith.constant dense<[2, 2, -3, 1]> : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [[3, 124, 0, -128],
  %0 = arith.divui %a, %b : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [4, 125, 1, -128],
  %1 = arith.ceildivui %a, %b : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [1, 1, 100, 0]]}
  %2 = arith.remui %a, %b : tensor<4xi8>
  return %0, %1, %2 : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: "bitwise", "results":
func.func @bitwise() -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %a = arith.constant dense<[7, -7, 100, -128]> : tensor<4xi8>
  %b = arith.constant dense<[2, 2, -3, 1]> : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [[2, 0, 100, 0],
  %0 = arith.andi %a, %b : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [7, -5, -3, -127],
  %1 = arith.ori %a, %b : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [5, -5, -103, -127]]}
  %2 = arith.xori %a, %b : tensor<4xi8>
  return %0, %1, %2 : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: "shifts", "results":
func.func @shifts() -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %a = arith.constant dense<[7, -7, 100, -128]> : tensor<4xi8>
  %b = arith.constant dense<[2, 1, 1, 7]> : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [[28, -14, -56, 0],
  %0 = arith.shli %a, %b : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [1, -4, 50, -1],
  %1 = arith.shrsi %a, %b : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [1, 124, 50, 1]]}
  %2 = arith.shrui %a, %b : tensor<4xi8>
  return %0, %1, %2 : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: "integer_extrema", "results":
func.func @integer_extrema() -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %a = arith.constant dense<[7, -7, 100, -128]> : tensor<4xi8>
  %b = arith.constant dense<[2, 2, -3, 1]> : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [[2, -7, -3, -128],
  %0 = arith.minsi %a, %b : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [7, 2, 100, 1],
  %1 = arith.maxsi %a, %b : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [2, 2, 100, 1],
  %2 = arith.minui %a, %b : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [7, -7, -3, -128]]}
  %3 = arith.maxui %a, %b : tensor<4xi8>
  return %0, %1, %2, %3 : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: "integer_comparisons", "results":
func.func @integer_comparisons() -> (tensor<4xi1>, tensor<4xi1>, tensor<4xi8>) {
  %a = arith.constant dense<[7, -7, 100, -128]> : tensor<4xi8>
  %b = arith.constant dense<[2, 2, -3, 1]> : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [[0, 1, 0, 1],
  %0 = arith.cmpi slt, %a, %b : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [0, 0, 1, 0],
  %1 = arith.cmpi ult, %a, %b : tensor<4xi8>
  // CHECK-SAME{LITERAL}: [7, 2, 100, 1]]}
  %2 = arith.select %0, %b, %a : tensor<4xi1>, tensor<4xi8>
  return %0, %1, %2 : tensor<4xi1>, tensor<4xi1>, tensor<4xi8>
}

// CHECK-LABEL: "floats", "results":
func.func @floats() -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %a = arith.constant dense<[7.5, -1.0, 0.0, 0x7FC00000]> : tensor<4xf32>
  %b = arith.constant dense<[2.0, 0.0, -0.0, 1.0]> : tensor<4xf32>
  // CHECK-SAME{LITERAL}: [[9.5, -1.0, 0.0, "nan"],
  %0 = arith.addf %a, %b : tensor<4xf32>
  // CHECK-SAME{LITERAL}: [5.5, -1.0, 0.0, "nan"],
  %1 = arith.subf %a, %b : tensor<4xf32>
  // CHECK-SAME{LITERAL}: [15.0, -0.0, -0.0, "nan"],
  %2 = arith.mulf %a, %b : tensor<4xf32>
  // CHECK-SAME{LITERAL}: [3.75, "-inf", "nan", "nan"]]}
  %3 = arith.divf %a, %b : tensor<4xf32>
  return %0, %1, %2, %3 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: "more_floats", "results":
func.func @more_floats() -> (tensor<4xf32>, tensor<4xf32>, tensor<4xi1>, tensor<4xi1>) {
  %a = arith.constant dense<[7.5, -1.0, 0.0, 0x7FC00000]> : tensor<4xf32>
  %b = arith.constant dense<[2.0, 0.0, -0.0, 1.0]> : tensor<4xf32>
  // CHECK-SAME{LITERAL}: [[1.5, "nan", "nan", "nan"],
  %0 = arith.remf %a, %b : tensor<4xf32>
  // CHECK-SAME{LITERAL}: [-7.5, 1.0, -0.0, "nan"],
  %1 = arith.negf %a : tensor<4xf32>
  // CHECK-SAME{LITERAL}: [1, 0, 1, 0],
  %2 = arith.cmpf oge, %a, %b : tensor<4xf32>
  // CHECK-SAME{LITERAL}: [1, 0, 1, 1]]}
  %3 = arith.cmpf uge, %a, %b : tensor<4xf32>
  return %0, %1, %2, %3 : tensor<4xf32>, tensor<4xf32>, tensor<4xi1>, tensor<4xi1>
}

// maxnumf and minnumf may give either zero; `run` orders them.
// CHECK-LABEL: "float_extrema", "results":
func.func @float_extrema() -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %a = arith.constant dense<[7.5, -1.0, 0.0, 0x7FC00000]> : tensor<4xf32>
  %b = arith.constant dense<[2.0, 0.0, -0.0, 1.0]> : tensor<4xf32>
  // CHECK-SAME{LITERAL}: [[7.5, 0.0, 0.0, "nan"],
  %0 = arith.maximumf %a, %b : tensor<4xf32>
  // CHECK-SAME{LITERAL}: [2.0, -1.0, -0.0, "nan"],
  %1 = arith.minimumf %a, %b : tensor<4xf32>
  // CHECK-SAME{LITERAL}: [7.5, 0.0, 0.0, 1.0],
  %2 = arith.maxnumf %a, %b : tensor<4xf32>
  // CHECK-SAME{LITERAL}: [2.0, -1.0, -0.0, 1.0]]}
  %3 = arith.minnumf %a, %b : tensor<4xf32>
  return %0, %1, %2, %3 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: "integer_casts", "results":
func.func @integer_casts() -> (i32, i32, i8, index, index, f32, f64) {
  %a = arith.constant -3 : i8
  %b = arith.constant 300 : i32
  // CHECK-SAME{LITERAL}: [-3,
  %0 = arith.extsi %a : i8 to i32
  // CHECK-SAME{LITERAL}: 253,
  %1 = arith.extui %a : i8 to i32
  // CHECK-SAME{LITERAL}: 44,
  %2 = arith.trunci %b : i32 to i8
  // CHECK-SAME{LITERAL}: -3,
  %3 = arith.index_cast %a : i8 to index
  // CHECK-SAME{LITERAL}: 253,
  %4 = arith.index_castui %a : i8 to index
  // CHECK-SAME{LITERAL}: -3.0,
  %5 = arith.sitofp %a : i8 to f32
  // CHECK-SAME{LITERAL}: 253.0]}
  %6 = arith.uitofp %a : i8 to f64
  return %0, %1, %2, %3, %4, %5, %6 : i32, i32, i8, index, index, f32, f64
}

// CHECK-LABEL: "float_casts", "results":
func.func @float_casts() -> (i8, i16, f64, bf16, i32) {
  %a = arith.constant -2.75 : f32
  %b = arith.constant 259.0 : f32
  %c = arith.constant 1.0 : f32
  // CHECK-SAME{LITERAL}: [-2,
  %0 = arith.fptosi %a : f32 to i8
  // CHECK-SAME{LITERAL}: 259,
  %1 = arith.fptoui %b : f32 to i16
  // CHECK-SAME{LITERAL}: -2.75,
  %2 = arith.extf %a : f32 to f64
  // CHECK-SAME{LITERAL}: 260.0,
  %3 = arith.truncf %b : f32 to bf16
  // CHECK-SAME{LITERAL}: 1065353216]}
  %4 = arith.bitcast %c : f32 to i32
  return %0, %1, %2, %3, %4 : i8, i16, f64, bf16, i32
}

// Each result is rounded to its own type, ties to even.
// CHECK-LABEL: "rounding", "results":
func.func @rounding() -> (f16, f32, f16) {
  %a = arith.constant 2048.0 : f16
  %b = arith.constant 3.0 : f16
  %c = arith.constant 16777216.0 : f32
  %d = arith.constant 1.0 : f32
  // CHECK-SAME{LITERAL}: [2052.0,
  %0 = arith.addf %a, %b : f16
  // CHECK-SAME{LITERAL}: 16777216.0,
  %1 = arith.addf %c, %d : f32
  // CHECK-SAME{LITERAL}: "inf"]}
  %2 = arith.mulf %a, %a : f16
  return %0, %1, %2 : f16, f32, f16
}

// CHECK{LITERAL}: "extended", "results": [44, 1, 32, -22, 32, 78]}
func.func @extended() -> (i8, i1, i8, i8, i8, i8) {
  %a = arith.constant -56 : i8
  %b = arith.constant 100 : i8
  %sum, %carry = arith.addui_extended %a, %b : i8, i1
  %low, %high = arith.mulsi_extended %a, %b : i8
  %ulow, %uhigh = arith.mului_extended %a, %b : i8
  return %sum, %carry, %low, %high, %ulow, %uhigh : i8, i1, i8, i8, i8, i8
}

// CHECK{LITERAL}: "kept_promises", "results": [3, 3, -2]}
func.func @kept_promises() -> (i8, i8, i3) {
  %one = arith.constant 1 : i8
  %two = arith.addi %one, %one overflow<nsw, nuw> : i8
  %six = arith.constant 6 : i8
  %0 = arith.divsi %six, %two exact : i8
  %1 = arith.shrui %six, %one exact : i8
  %2 = arith.trunci %six overflow<nuw> : i8 to i3
  return %0, %1, %2 : i8, i8, i3
}

// CHECK{LITERAL}: "cast_of_buffer", "results": [[-1, 5]]}
memref.global constant @numbers : memref<2xi32> = dense<[-1, 5]>
func.func @cast_of_buffer() -> memref<2xindex> {
  %numbers = memref.get_global @numbers : memref<2xi32>
  %cast = arith.index_cast %numbers : memref<2xi32> to memref<2xindex>
  return %cast : memref<2xindex>
}

// CHECK{LITERAL}: "constants", "results": [1, [[], []], 5, [[1.0, 2.0], [1.0, 2.0]], [3, 3, 3, 3], [1, 2]]}
func.func @constants() -> (i1, tensor<2x0xf32>, tensor<i8>, tensor<2xcomplex<f32>>, vector<[2]xi8>, tensor<2xi32>) {
  %true = arith.constant true
  %none = arith.constant dense<> : tensor<2x0xf32>
  %scalar = arith.constant dense<5> : tensor<i8>
  %pairs = arith.constant dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>
  %scalable = arith.constant dense<3> : vector<[2]xi8>
  %weights = arith.constant dense_resource<weights> : tensor<2xi32>
  return %true, %none, %scalar, %pairs, %scalable, %weights : i1, tensor<2x0xf32>, tensor<i8>, tensor<2xcomplex<f32>>, vector<[2]xi8>, tensor<2xi32>
}

{-# dialect_resources: {builtin: {weights: "0x040000000100000002000000"}} #-}
