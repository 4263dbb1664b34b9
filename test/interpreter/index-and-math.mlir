// RUN: bufsmith run %s --json | FileCheck %s
// RUN: bufsmith check %s --native --json --pipeline %bufferize | FileCheck %s --check-prefix NATIVE --implicit-check-not native
// MLIR's folders are a second reference.
// RUN: bufsmith check %s --pipeline canonicalize
// NATIVE-COUNT-7: "native":"agrees"

// CHECK{LITERAL}: "index_arithmetic", "results": [[-5, -9, -14, -3, 9223372036854775804, -3, 9223372036854775805, -4, -1, 1, 2, -7, -7, 2, -28, -2, 4611686018427387902, 0, -5, -5]]}
func.func @index_arithmetic() -> vector<20xindex> {
  %a = index.constant -7
  %b = index.constant 2
  %add = index.add %a, %b
  %sub = index.sub %a, %b
  %mul = index.mul %a, %b
  %divs = index.divs %a, %b
  %divu = index.divu %a, %b
  %ceildivs = index.ceildivs %a, %b
  %ceildivu = index.ceildivu %a, %b
  %floordivs = index.floordivs %a, %b
  %rems = index.rems %a, %b
  %remu = index.remu %a, %b
  %maxs = index.maxs %a, %b
  %maxu = index.maxu %a, %b
  %mins = index.mins %a, %b
  %minu = index.minu %a, %b
  %shl = index.shl %a, %b
  %shrs = index.shrs %a, %b
  %shru = index.shru %a, %b
  %and = index.and %a, %b
  %or = index.or %a, %b
  %xor = index.xor %a, %b
  %all = vector.from_elements %add, %sub, %mul, %divs, %divu, %ceildivs, %ceildivu, %floordivs, %rems, %remu, %maxs, %maxu, %mins, %minu, %shl, %shrs, %shru, %and, %or, %xor : vector<20xindex>
  return %all : vector<20xindex>
}

// -----

// CHECK{LITERAL}: "index_conversions", "results": [-1, 255, 1, 0, 64, 1]}
func.func @index_conversions() -> (index, index, i1, i1, index, i1) {
  %byte = arith.constant -1 : i8
  %0 = index.casts %byte : i8 to index
  %1 = index.castu %byte : i8 to index
  %2 = index.cmp slt(%0, %1)
  %3 = index.cmp ult(%0, %1)
  %4 = index.sizeof
  %5 = index.bool.constant true
  return %0, %1, %2, %3, %4, %5 : index, index, i1, i1, index, i1
}

// -----

// CHECK: "transcendental", "results": [0.47950{{[0-9]*}}, 0.79370{{[0-9]*}}, 0.52359{{[0-9]*}}, 1.04719{{[0-9]*}}, 0.52109{{[0-9]*}}, 1.12762{{[0-9]*}}, 0.48121{{[0-9]*}}, 0.54930{{[0-9]*}}, 0.47942{{[0-9]*}}, 0.87758{{[0-9]*}}, 0.96242{{[0-9]*}}]}
func.func @transcendental() -> (f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64) {
  %x = arith.constant 0.5 : f64
  %y = arith.constant 1.5 : f64
  %erfc = math.erfc %x : f64
  %cbrt = math.cbrt %x : f64
  %asin = math.asin %x : f64
  %acos = math.acos %x : f64
  %sinh = math.sinh %x : f64
  %cosh = math.cosh %x : f64
  %asinh = math.asinh %x : f64
  %atanh = math.atanh %x : f64
  %sin, %cos = math.sincos %x : f64
  %acosh = math.acosh %y : f64
  return %erfc, %cbrt, %asin, %acos, %sinh, %cosh, %asinh, %atanh, %sin, %cos, %acosh : f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64
}

// -----

// CHECK{LITERAL}: "classify", "results": [[0, 0, 0, 1], [1, 1, 0, 0]]}
func.func @classify() -> (vector<4xi1>, vector<4xi1>) {
  %v = arith.constant dense<[1.0, 0.0, 0x7F800000, 0x7FC00000]> : vector<4xf32>
  %0 = math.isnan %v : vector<4xf32>
  %1 = math.isfinite %v : vector<4xf32>
  return %0, %1 : vector<4xi1>, vector<4xi1>
}

// -----

// CHECK{LITERAL}: "powers", "results": [[243, 0, -1], -0.125, [1.0, 1.5, 2.0]]}
func.func @powers() -> (vector<3xi32>, f32, vector<3xf32>) {
  %bases = arith.constant dense<[3, 2, -1]> : vector<3xi32>
  %exponents = arith.constant dense<[5, -1, -3]> : vector<3xi32>
  %base = arith.constant -2.0 : f32
  %exponent = arith.constant -3 : i32
  %v = arith.constant dense<[0.0, 1.5, 3.0]> : vector<3xf32>
  %ceiling = arith.constant dense<2.0> : vector<3xf32>
  %floor = arith.constant dense<1.0> : vector<3xf32>
  %0 = math.ipowi %bases, %exponents : vector<3xi32>
  %1 = math.fpowi %base, %exponent : f32, i32
  %2 = math.clampf %v to [%ceiling, %floor] : vector<3xf32>
  return %0, %1, %2 : vector<3xi32>, f32, vector<3xf32>
}

// -----

// CHECK{LITERAL}: "linearization", "results": [1, 2, 3, 23, -2, 1]}
func.func @linearization() -> (index, index, index, index, index, index) {
  %c4 = arith.constant 4 : index
  %c23 = arith.constant 23 : index
  %negative = arith.constant -7 : index
  %0:3 = affine.delinearize_index %c23 into (2, 3, %c4) : index, index, index
  %1 = affine.linearize_index disjoint [%0#0, %0#1, %0#2] by (3, %c4) : index
  %2:2 = affine.delinearize_index %negative into (4) : index, index
  return %0#0, %0#1, %0#2, %1, %2#0, %2#1 : index, index, index, index, index, index
}

// -----

// CHECK{LITERAL}: "parallel_reduction", "results": [9, 24]}
func.func @parallel_reduction() -> (i32, i32) {
  %0:2 = affine.parallel (%i) = (2) to (5) reduce ("addi", "muli") -> (i32, i32) {
    %x = arith.index_cast %i : index to i32
    affine.yield %x, %x : i32, i32
  }
  return %0#0, %0#1 : i32, i32
}
