// RUN: bufsmith run %s --json | FileCheck %s
// RUN: bufsmith check %s --native --json --pipeline %bufferize | FileCheck %s --check-prefix NATIVE --implicit-check-not native
// MLIR's folders are a second reference.
// RUN: bufsmith check %s --pipeline canonicalize
// NATIVE-COUNT-8: "native":"agrees"

// The product of the first lanes is not rounded before the sum.
// CHECK{LITERAL}: "fma", "results": [[-1.0, 10.0]]}
func.func @fma() -> vector<2xf32> {
  %a = arith.constant dense<[8193.0, 2.0]> : vector<2xf32>
  %b = arith.constant dense<[8191.0, 3.0]> : vector<2xf32>
  %c = arith.constant dense<[-67108864.0, 4.0]> : vector<2xf32>
  %r = vector.fma %a, %b, %c : vector<2xf32>
  return %r : vector<2xf32>
}

// -----

// CHECK{LITERAL}: "reduction", "results": [7, -300, -2, 6, -2, 3, 2, -1, -5, 9, 1]}
func.func @reduction() -> (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) {
  %v = arith.constant dense<[3, -2, 6]> : vector<3xi32>
  %w = arith.constant dense<[5, -2, 6]> : vector<3xi32>
  %five = arith.constant 5 : i32
  %mask = arith.constant dense<[true, false, true]> : vector<3xi1>
  %none = arith.constant dense<false> : vector<3xi1>
  %0 = vector.reduction <add>, %v : vector<3xi32> into i32
  %1 = vector.reduction <mul>, %w, %five : vector<3xi32> into i32
  %2 = vector.reduction <minsi>, %v : vector<3xi32> into i32
  %3 = vector.reduction <maxsi>, %v : vector<3xi32> into i32
  %4 = vector.reduction <maxui>, %v : vector<3xi32> into i32
  %5 = vector.reduction <minui>, %v : vector<3xi32> into i32
  %6 = vector.reduction <and>, %v : vector<3xi32> into i32
  %7 = vector.reduction <or>, %v : vector<3xi32> into i32
  %8 = vector.reduction <xor>, %v : vector<3xi32> into i32
  %9 = vector.mask %mask { vector.reduction <add>, %v : vector<3xi32> into i32 } : vector<3xi1> -> i32
  %10 = vector.mask %none { vector.reduction <mul>, %v : vector<3xi32> into i32 } : vector<3xi1> -> i32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10 : i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32
}

// -----

// CHECK{LITERAL}: "float_extrema", "results": [3.0, -2.0, "nan", "nan"]}
func.func @float_extrema() -> (f32, f32, f32, f32) {
  %v = arith.constant dense<[3.0, 0x7FC00000, -2.0]> : vector<3xf32>
  %0 = vector.reduction <maxnumf>, %v : vector<3xf32> into f32
  %1 = vector.reduction <minnumf>, %v : vector<3xf32> into f32
  %2 = vector.reduction <maximumf>, %v : vector<3xf32> into f32
  %3 = vector.reduction <minimumf>, %v : vector<3xf32> into f32
  return %0, %1, %2, %3 : f32, f32, f32, f32
}

// -----

// CHECK{LITERAL}: "multi_reduction", "results": [[15.0, 27.0, 39.0], 1440.0, [11.0, 22.0, 30.0]]}
func.func @multi_reduction() -> (vector<3xf32>, f32, vector<3xf32>) {
  %v = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : vector<2x3xf32>
  %acc = arith.constant dense<[10.0, 20.0, 30.0]> : vector<3xf32>
  %two = arith.constant 2.0 : f32
  %mask = vector.constant_mask [1, 2] : vector<2x3xi1>
  %0 = vector.multi_reduction <add>, %v, %acc [0] : vector<2x3xf32> to vector<3xf32>
  %1 = vector.multi_reduction <mul>, %v, %two [0, 1] : vector<2x3xf32> to f32
  %2 = vector.mask %mask { vector.multi_reduction <add>, %v, %acc [0] : vector<2x3xf32> to vector<3xf32> } : vector<2x3xi1> -> vector<3xf32>
  return %0, %1, %2 : vector<3xf32>, f32, vector<3xf32>
}

// -----

#transposed = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>],
               iterator_types = ["parallel", "parallel", "reduction"]}
#dot = {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
// CHECK{LITERAL}: "contract", "results": [[[15.0, 33.0], [33.0, 78.0]], [[6.0, 15.0], [1.0, 1.0]], 16]}
func.func @contract() -> (vector<2x2xf32>, vector<2x2xf32>, i32) {
  %a = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : vector<2x3xf32>
  %acc = arith.constant dense<1.0> : vector<2x2xf32>
  %mask = vector.constant_mask [1, 2, 2] : vector<2x2x3xi1>
  %v = arith.constant dense<[-3, 2]> : vector<2xi32>
  %three = arith.constant 3 : i32
  %0 = vector.contract #transposed %a, %a, %acc : vector<2x3xf32>, vector<2x3xf32> into vector<2x2xf32>
  %1 = vector.mask %mask { vector.contract #transposed %a, %a, %acc : vector<2x3xf32>, vector<2x3xf32> into vector<2x2xf32> } : vector<2x2x3xi1> -> vector<2x2xf32>
  %2 = vector.contract #dot %v, %v, %three : vector<2xi32>, vector<2xi32> into i32
  return %0, %1, %2 : vector<2x2xf32>, vector<2x2xf32>, i32
}

// -----

// CHECK{LITERAL}: "contract_promotes", "results": [[[10001, -299], [-299, 10]]]}
func.func @contract_promotes() -> vector<2x2xi32> {
  %a = arith.constant dense<[[100], [-3]]> : vector<2x1xi8>
  %acc = arith.constant dense<1> : vector<2x2xi32>
  %b = arith.constant dense<[[100, -3]]> : vector<1x2xi8>
  %0 = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
                        iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %acc : vector<2x1xi8>, vector<1x2xi8> into vector<2x2xi32>
  return %0 : vector<2x2xi32>
}

// -----

// CHECK{LITERAL}: "outerproduct", "results": [[[3.0, 4.0, 5.0], [6.0, 8.0, 10.0]], [[8.0, 9.0, 10.0], [11.0, 13.0, 15.0]], [[5.0, 5.0, 5.0], [6.0, 8.0, 10.0]], [7.0, 14.0]]}
func.func @outerproduct() -> (vector<2x3xf32>, vector<2x3xf32>, vector<2x3xf32>, vector<2xf32>) {
  %a = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
  %b = arith.constant dense<[3.0, 4.0, 5.0]> : vector<3xf32>
  %acc = arith.constant dense<5.0> : vector<2x3xf32>
  %seven = arith.constant 7.0 : f32
  %0 = vector.outerproduct %a, %b : vector<2xf32>, vector<3xf32>
  %1 = vector.outerproduct %a, %b, %acc : vector<2xf32>, vector<3xf32>
  %2 = vector.outerproduct %a, %b, %acc {kind = #vector.kind<maxnumf>} : vector<2xf32>, vector<3xf32>
  %3 = vector.outerproduct %a, %seven : vector<2xf32>, f32
  return %0, %1, %2, %3 : vector<2x3xf32>, vector<2x3xf32>, vector<2x3xf32>, vector<2xf32>
}

// -----

// CHECK{LITERAL}: "scan", "results": [[[1, 3, 6], [4, 9, 15]], [6, 15], [[10, 11, 13], [20, 24, 29]], [13, 29]]}
func.func @scan() -> (vector<2x3xi32>, vector<2xi32>, vector<2x3xi32>, vector<2xi32>) {
  %v = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %initial = arith.constant dense<[10, 20]> : vector<2xi32>
  %0:2 = vector.scan <add>, %v, %initial {inclusive = true, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  %1:2 = vector.scan <add>, %v, %initial {inclusive = false, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  return %0#0, %0#1, %1#0, %1#1 : vector<2x3xi32>, vector<2xi32>, vector<2x3xi32>, vector<2xi32>
}
