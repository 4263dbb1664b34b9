// For each planted fault, a program that it miscompiles.

// while-without-tensors-runs-once
func.func @main(%t: tensor<4xi32>, %m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %x = arith.constant -7 : i32
  scf.while (%i = %c0) : (index) -> index {
    %go = arith.cmpi slt, %i, %c2 : index
    scf.condition(%go) %i : index
  } do {
^bb0(%i: index):
    %v = tensor.extract %t[%c0] : tensor<4xi32>
    %n = arith.addi %v, %x : i32
    %w = tensor.insert %n into %t[%c0] : tensor<4xi32>
    %r = tensor.extract %w[%c0] : tensor<4xi32>
    memref.store %r, %m[%c0] : memref<4xi32>
    %j = arith.addi %i, %c1 : index
    scf.yield %j : index
  }
  return
}

// -----

// for-trip-count-rounds-down
func.func @main(%t: tensor<4xi32>, %m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %x = arith.constant -7 : i32
  scf.for %i = %c0 to %c3 step %c2 {
    %v = tensor.extract %t[%c0] : tensor<4xi32>
    %n = arith.addi %v, %x : i32
    %w = tensor.insert %n into %t[%c0] : tensor<4xi32>
    %r = tensor.extract %w[%c0] : tensor<4xi32>
    memref.store %r, %m[%c0] : memref<4xi32>
  }
  return
}

// -----

// forall-counts-first-dimension
func.func @main(%t: tensor<4xi32>, %m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %x = arith.constant -7 : i32
  scf.forall (%i, %j) in (1, 2) {
    %v = tensor.extract %t[%c0] : tensor<4xi32>
    %n = arith.addi %v, %x : i32
    %w = tensor.insert %n into %t[%c0] : tensor<4xi32>
    %r = tensor.extract %w[%c0] : tensor<4xi32>
    memref.store %r, %m[%j] : memref<4xi32>
  }
  return
}

// -----

// permutation-is-elementwise
func.func @main(%t: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%t : tensor<2x2xi32>) outs(%t : tensor<2x2xi32>) {
^bb0(%a: i32, %b: i32):
    linalg.yield %a : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// slices-match-without-strides
func.func @main(%t: tensor<4xi32>) -> tensor<4xi32> {
  %x = arith.constant -7 : i32
  %s = tensor.extract_slice %t[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %f = linalg.fill ins(%x : i32) outs(%s : tensor<2xi32>) -> tensor<2xi32>
  %r = tensor.insert_slice %f into %t[0] [2] [2] : tensor<2xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// dynamic-offsets-all-match
func.func @main(%t: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %x = arith.constant -7 : i32
  %s = tensor.extract_slice %t[%c0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %f = linalg.fill ins(%x : i32) outs(%s : tensor<2xi32>) -> tensor<2xi32>
  %r = tensor.insert_slice %f into %t[%c2] [2] [1] : tensor<2xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// splat-matrix-is-writable
func.func @main() -> tensor<2x2xi32> {
  %c0 = arith.constant 0 : index
  %x = arith.constant -7 : i32
  %t = arith.constant dense<1> : tensor<2x2xi32>
  %r = tensor.insert %x into %t[%c0, %c0] : tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// tensor-of-view-is-writable
func.func @main(%m: memref<4xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %x = arith.constant -7 : i32
  %v = memref.cast %m : memref<4xi32> to memref<?xi32>
  %t = bufferization.to_tensor %v restrict : memref<?xi32> to tensor<?xi32>
  %r = tensor.insert %x into %t[%c0] : tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// output-of-other-shape-unwritten
func.func @main(%q: tensor<2x2xi32>, %t: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} outs(%q, %t : tensor<2x2xi32>, tensor<2xi32>) {
^bb0(%a: i32, %b: i32):
    %s = arith.addi %a, %b : i32
    linalg.yield %a, %s : i32, i32
  } -> (tensor<2x2xi32>, tensor<2xi32>)
  return %r#1, %t : tensor<2xi32>, tensor<2xi32>
}

// -----

// repeated-argument-unwritten
func.func private @f(%a: tensor<4xi32>, %b: tensor<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %x = arith.constant -7 : i32
  %w = tensor.insert %x into %b[%c0] : tensor<4xi32>
  %r = tensor.extract %w[%c0] : tensor<4xi32>
  return %r : i32
}
func.func @main(%t: tensor<4xi32>) -> (i32, tensor<4xi32>) {
  %r = call @f(%t, %t) : (tensor<4xi32>, tensor<4xi32>) -> i32
  return %r, %t : i32, tensor<4xi32>
}

// -----

// select-of-selects-no-alias
func.func @main(%t: tensor<4xi32>, %u: tensor<4xi32>, %p: i1) -> (tensor<4xi32>, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %x = arith.constant -7 : i32
  %a = arith.select %p, %t, %u : tensor<4xi32>
  %s = arith.select %p, %a, %a : tensor<4xi32>
  %w = tensor.insert %x into %s[%c0] : tensor<4xi32>
  return %w, %a : tensor<4xi32>, tensor<4xi32>
}

// -----

// third-if-result-no-alias
func.func @main(%t: tensor<4xi32>, %u: tensor<4xi32>, %p: i1) -> (tensor<4xi32>, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %x = arith.constant -7 : i32
  %r:3 = scf.if %p -> (i32, i32, tensor<4xi32>) {
    scf.yield %x, %x, %t : i32, i32, tensor<4xi32>
  } else {
    scf.yield %x, %x, %u : i32, i32, tensor<4xi32>
  }
  %w = tensor.insert %x into %r#2[%c0] : tensor<4xi32>
  return %w, %t : tensor<4xi32>, tensor<4xi32>
}

// -----

// collapse-to-scalar-no-alias
func.func @main(%t: tensor<1xi32>) -> (tensor<i32>, tensor<1xi32>) {
  %x = arith.constant -7 : i32
  %s = tensor.collapse_shape %t [] : tensor<1xi32> into tensor<i32>
  %w = tensor.insert %x into %s[] : tensor<i32>
  return %w, %t : tensor<i32>, tensor<1xi32>
}

// -----

// unranked-argument-no-alias
func.func private @f(%a: tensor<*xi32>) -> tensor<*xi32> {
  return %a : tensor<*xi32>
}
func.func @main(%t: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %x = arith.constant -7 : i32
  %u = tensor.cast %t : tensor<4xi32> to tensor<*xi32>
  %r = call @f(%u) : (tensor<*xi32>) -> tensor<*xi32>
  %s = tensor.cast %r : tensor<*xi32> to tensor<4xi32>
  %w = tensor.insert %x into %s[%c0] : tensor<4xi32>
  return %w, %t : tensor<4xi32>, tensor<4xi32>
}

// -----

// unranked-yield-no-alias
func.func @main(%t: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %x = arith.constant -7 : i32
  %u = tensor.cast %t : tensor<4xi32> to tensor<*xi32>
  %r = scf.execute_region -> tensor<*xi32> {
    scf.yield %u : tensor<*xi32>
  }
  %s = tensor.cast %r : tensor<*xi32> to tensor<4xi32>
  %w = tensor.insert %x into %s[%c0] : tensor<4xi32>
  return %w, %t : tensor<4xi32>, tensor<4xi32>
}

// -----

// second-edge-no-alias
func.func @main(%t: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %x = arith.constant -7 : i32
  %p = arith.constant false
  %w = tensor.insert %x into %t[%c0] : tensor<4xi32>
  cf.cond_br %p, ^first(%w : tensor<4xi32>), ^second(%t : tensor<4xi32>)
^first(%a: tensor<4xi32>):
  return %a : tensor<4xi32>
^second(%b: tensor<4xi32>):
  return %b : tensor<4xi32>
}

// -----

// same-type-slice-is-equivalent
func.func @main(%t: tensor<4xi32>) -> tensor<4xi32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %x = arith.constant -7 : i32
  %e = tensor.empty(%c3) : tensor<?xi32>
  %f = linalg.fill ins(%x : i32) outs(%e : tensor<?xi32>) -> tensor<?xi32>
  %s = tensor.extract_slice %f[1] [%c2] [1] : tensor<?xi32> to tensor<?xi32>
  %r = tensor.insert_slice %s into %t[0] [%c2] [1] : tensor<?xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// second-reduction-init-unread
func.func @main(%q: tensor<2x2xi32>, %u: tensor<2xi32>, %t: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %r:2 = linalg.reduce ins(%q, %q : tensor<2x2xi32>, tensor<2x2xi32>) outs(%u, %t : tensor<2xi32>, tensor<2xi32>) dimensions = [1]
    (%a: i32, %b: i32, %c: i32, %d: i32) {
      %s = arith.addi %a, %c : i32
      %p = arith.addi %b, %d : i32
      linalg.yield %s, %p : i32, i32
    }
  return %r#1, %t : tensor<2xi32>, tensor<2xi32>
}

// -----

// third-concat-input-unread
func.func @main(%t: tensor<4xi32>, %u: tensor<4xi32>) -> (tensor<4xi32>, tensor<12xi32>) {
  %c1 = arith.constant 1 : index
  %x = arith.constant -7 : i32
  %w = tensor.insert %x into %t[%c1] : tensor<4xi32>
  %r = tensor.concat dim(0) %u, %u, %t : (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) -> tensor<12xi32>
  return %w, %r : tensor<4xi32>, tensor<12xi32>
}

// -----

// shifted-write-covers-all
func.func @main(%t: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<1> : vector<4xi32>
  %r = vector.transfer_write %v, %t[%c1] : vector<4xi32>, tensor<4xi32>
  return %r, %t : tensor<4xi32>, tensor<4xi32>
}

// -----

// strided-insert-covers-all
func.func @main(%t: tensor<4xi32>, %h: tensor<2xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %r = tensor.insert_slice %h into %t[0] [2] [2] : tensor<2xi32> into tensor<4xi32>
  return %r, %t : tensor<4xi32>, tensor<4xi32>
}

// -----

// reshape-shape-unread
func.func @main(%t: tensor<4xi32>) -> (tensor<2xindex>, tensor<?x?xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %s = tensor.from_elements %c1, %c4 : tensor<2xindex>
  %w = linalg.fill ins(%c2 : index) outs(%s : tensor<2xindex>) -> tensor<2xindex>
  %r = tensor.reshape %t(%s) : (tensor<4xi32>, tensor<2xindex>) -> tensor<?x?xi32>
  return %w, %r : tensor<2xindex>, tensor<?x?xi32>
}

// -----

// for-with-dynamic-start-unread
func.func @main(%t: tensor<4xi32>, %n: index) -> (tensor<4xi32>, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %x = arith.constant -7 : i32
  %r = scf.for %i = %n to %c2 step %c1 iter_args(%a = %t) -> tensor<4xi32> {
    %w = tensor.insert %x into %a[%c0] : tensor<4xi32>
    scf.yield %w : tensor<4xi32>
  }
  return %r, %t : tensor<4xi32>, tensor<4xi32>
}

// -----

// gather-from-matrix-unread
func.func @main(%t: tensor<2x2xi32>) -> (tensor<2x2xi32>, vector<2xi32>) {
  %c0 = arith.constant 0 : index
  %x = arith.constant -7 : i32
  %w = tensor.insert %x into %t[%c0, %c0] : tensor<2x2xi32>
  %i = arith.constant dense<[0, 1]> : vector<2xi32>
  %k = arith.constant dense<true> : vector<2xi1>
  %r = vector.gather %t[%c0, %c0] [%i], %k, %i : tensor<2x2xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  return %w, %r : tensor<2x2xi32>, vector<2xi32>
}

// -----

// copy-to-other-space-unread
func.func @main(%t: tensor<4xi32>) -> (tensor<4xi32>, i32) {
  %c1 = arith.constant 1 : index
  %x = arith.constant -7 : i32
  %w = tensor.insert %x into %t[%c1] : tensor<4xi32>
  %a = bufferization.alloc_tensor() copy(%t) {memory_space = 1} : tensor<4xi32>
  %r = tensor.extract %a[%c1] : tensor<4xi32>
  return %w, %r : tensor<4xi32>, i32
}

// -----

// dynamic-expand-read-only
func.func @main(%t: tensor<?xi32>) -> tensor<?x1xi32> {
  %c0 = arith.constant 0 : index
  %x = arith.constant -7 : i32
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %s = tensor.expand_shape %t [[0, 1]] output_shape [%n, 1] : tensor<?xi32> into tensor<?x1xi32>
  %w = tensor.insert %x into %s[%c0, %c0] : tensor<?x1xi32>
  return %w : tensor<?x1xi32>
}

// -----

// rank-reduced-slice-read-only
func.func @main(%t: tensor<2x2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %x = arith.constant -7 : i32
  %s = tensor.extract_slice %t[0, 0] [1, 2] [1, 1] : tensor<2x2xi32> to tensor<2xi32>
  %w = tensor.insert %x into %s[%c0] : tensor<2xi32>
  return %w : tensor<2xi32>
}

// -----

// for-in-while-read-only
func.func @main(%t: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %x = arith.constant -7 : i32
  %no = arith.constant false
  %r = scf.while (%a = %t) : (tensor<4xi32>) -> tensor<4xi32> {
    %f = scf.for %i = %c0 to %c2 step %c1 iter_args(%b = %a) -> tensor<4xi32> {
      %w = tensor.insert %x into %b[%i] : tensor<4xi32>
      scf.yield %w : tensor<4xi32>
    }
    scf.condition(%no) %f : tensor<4xi32>
  } do {
^bb0(%a: tensor<4xi32>):
    scf.yield %a : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}

// -----

// binary-map-not-elementwise
func.func @main(%t: tensor<4xi32>, %u: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.map { arith.addi } ins(%t, %u : tensor<4xi32>, tensor<4xi32>) outs(%t : tensor<4xi32>)
  return %r : tensor<4xi32>
}

// -----

// dynamic-padding-swapped
func.func @main(%t: tensor<2x2xi32>) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %x = arith.constant -7 : i32
  %r = tensor.pad %t low[%c0, %c1] high[%c0, %c2] {
^bb0(%i: index, %j: index):
    tensor.yield %x : i32
  } : tensor<2x2xi32> to tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

// -----

// third-dynamic-size-swapped
func.func @main() -> tensor<?x?x?xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %x = arith.constant 7 : i32
  %a = bufferization.alloc_tensor(%c1, %c2, %c3) : tensor<?x?x?xi32>
  %r = linalg.fill ins(%x : i32) outs(%a : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
  return %r : tensor<?x?x?xi32>
}

// -----

// space-lost-in-loop
func.func @main(%m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %x = arith.constant -7 : i32
  scf.for %i = %c0 to %c2 step %c1 {
    %a = bufferization.alloc_tensor() {memory_space = 1} : tensor<4xi32>
    %w = tensor.insert %x into %a[%i] : tensor<4xi32>
    %r = tensor.extract %w[%i] : tensor<4xi32>
    memref.store %r, %m[%i] : memref<4xi32>
  }
  return
}

// -----

// dynamic-stride-taken-as-one
func.func @main(%t: tensor<4xi32>, %h: tensor<2xi32>) -> tensor<4xi32> {
  %c2 = arith.constant 2 : index
  %r = tensor.insert_slice %h into %t[0] [2] [%c2] : tensor<2xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// parallel-insert-loses-strides
func.func @main(%t: tensor<4xi32>, %h: tensor<2xi32>) -> tensor<4xi32> {
  %r = scf.forall (%i) in (1) shared_outs(%o = %t) -> tensor<4xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %h into %o[%i] [2] [2] : tensor<2xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}

// -----

// forall-loses-step
func.func @main(%t: tensor<4xi32>, %e: tensor<1xi32>) -> tensor<4xi32> {
  %r = scf.forall (%i) = (0) to (4) step (2) shared_outs(%o = %t) -> tensor<4xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %e into %o[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}

// -----

// permuted-read-in-bounds
func.func @main(%t: tensor<2x2xi32>) -> vector<3x2xi32> {
  %c0 = arith.constant 0 : index
  %x = arith.constant -7 : i32
  %r = vector.transfer_read %t[%c0, %c0], %x {permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<2x2xi32>, vector<3x2xi32>
  return %r : vector<3x2xi32>
}

// -----

// dynamic-realloc-loses-data
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %x = arith.constant -7 : i32
  %m = memref.alloc() : memref<4xi32>
  memref.store %x, %m[%c0] : memref<4xi32>
  %n = memref.realloc %m(%c5) : memref<4xi32> to memref<?xi32>
  %r = memref.load %n[%c0] : memref<?xi32>
  return %r : i32
}

// -----

// leak-before-while-condition
func.func @main(%m: memref<4xi32>) {
  %no = arith.constant false
  scf.while : () -> () {
    %a = memref.alloc() : memref<4xi32>
    memref.copy %m, %a : memref<4xi32> to memref<4xi32>
    scf.condition(%no)
  } do {
    scf.yield
  }
  return
}

// -----

// leak-in-if-without-else
func.func @main(%m: memref<4xi32>, %p: i1) {
  scf.if %p {
    %a = memref.alloc() : memref<4xi32>
    memref.copy %m, %a : memref<4xi32> to memref<4xi32>
  }
  return
}

// -----

// clone-is-not-owned
func.func @main(%m: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %a = bufferization.clone %m : memref<4xi32> to memref<4xi32>
  %r = memref.load %a[%c0] : memref<4xi32>
  return %r : i32
}

// -----

// switch-retains-only-first
func.func @main(%m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %r:2 = scf.index_switch %c0 -> memref<4xi32>, memref<4xi32>
  default {
    %a = memref.alloc() : memref<4xi32>
    %b = memref.alloc() : memref<4xi32>
    scf.yield %a, %b : memref<4xi32>, memref<4xi32>
  }
  memref.copy %m, %r#1 : memref<4xi32> to memref<4xi32>
  return
}

// -----

// while-result-freed-apart
func.func @main() {
  %no = arith.constant false
  %r = scf.while : () -> memref<4xi32> {
    %a = memref.alloc() : memref<4xi32>
    scf.condition(%no) %a : memref<4xi32>
  } do {
^bb0(%a: memref<4xi32>):
    scf.yield
  }
  return
}

// -----

// returned-reshape-not-cloned
func.func @main(%m: memref<4xi32>) -> memref<2x2xi32> {
  %e = memref.expand_shape %m [[0, 1]] output_shape [2, 2] : memref<4xi32> into memref<2x2xi32>
  return %e : memref<2x2xi32>
}

// -----

// liveness-misses-reshapes
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %x = arith.constant -7 : i32
  %m = memref.alloc() : memref<4xi32>
  memref.store %x, %m[%c0] : memref<4xi32>
  %e = memref.expand_shape %m [[0, 1]] output_shape [2, 2] : memref<4xi32> into memref<2x2xi32>
  %r = memref.load %e[%c0, %c0] : memref<2x2xi32>
  memref.dealloc %m : memref<4xi32>
  return %r : i32
}

// -----

// escaping-reshape-on-stack
func.func @main() -> memref<2x2xi32> {
  %c0 = arith.constant 0 : index
  %x = arith.constant -7 : i32
  %m = memref.alloc() : memref<4xi32>
  memref.store %x, %m[%c0] : memref<4xi32>
  %e = memref.expand_shape %m [[0, 1]] output_shape [2, 2] : memref<4xi32> into memref<2x2xi32>
  return %e : memref<2x2xi32>
}

// -----

// hoisted-from-parallel-reduction
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %x = arith.constant -7 : i32
  %r = scf.parallel (%i) = (%c0) to (%c2) step (%c1) init (%x) -> i32 {
    %m = memref.alloc() : memref<4xi32>
    %n = arith.index_cast %i : index to i32
    memref.store %n, %m[%c0] : memref<4xi32>
    %v = memref.load %m[%c0] : memref<4xi32>
    scf.reduce(%v : i32) {
    ^bb0(%a: i32, %b: i32):
      %s = arith.addi %a, %b : i32
      scf.reduce.return %s : i32
    }
  }
  return %r : i32
}

// -----

// fresh-nofold-pad-unread
func.func @main(%t: tensor<4xi32>) -> (tensor<4xi32>, tensor<5xi32>) {
  %c1 = arith.constant 1 : index
  %x = arith.constant -7 : i32
  %w = tensor.insert %x into %t[%c1] : tensor<4xi32>
  %r = tensor.pad %t nofold low[1] high[0] {
^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<4xi32> to tensor<5xi32>
  return %w, %r : tensor<4xi32>, tensor<5xi32>
}

// -----

// fresh-strided-window-unread
func.func @main(%t: tensor<1x4x1xi32>, %k: tensor<2xi32>, %o: tensor<1x2x1xi32>) -> (tensor<1x4x1xi32>, tensor<1x2x1xi32>) {
  %c0 = arith.constant 0 : index
  %x = arith.constant -7 : i32
  %w = tensor.insert %x into %t[%c0, %c0, %c0] : tensor<1x4x1xi32>
  %r = linalg.pooling_nwc_sum {strides = dense<2> : tensor<1xi64>} ins(%t, %k : tensor<1x4x1xi32>, tensor<2xi32>) outs(%o : tensor<1x2x1xi32>) -> tensor<1x2x1xi32>
  return %w, %r : tensor<1x4x1xi32>, tensor<1x2x1xi32>
}

// -----

// fresh-widening-output-unwritten
func.func @main(%a: tensor<2x2xi8>, %t: tensor<2x2xi32>) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %r = linalg.matmul ins(%a, %a : tensor<2x2xi8>, tensor<2x2xi8>) outs(%t : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r, %t : tensor<2x2xi32>, tensor<2x2xi32>
}

// -----

// fresh-integer-for-runs-once
func.func @main(%t: tensor<4xi32>, %m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %x = arith.constant -7 : i32
  %one = arith.constant 1 : i32
  scf.for %i = %x to %one step %one : i32 {
    %v = tensor.extract %t[%c0] : tensor<4xi32>
    %n = arith.addi %v, %x : i32
    %w = tensor.insert %n into %t[%c0] : tensor<4xi32>
    %r = tensor.extract %w[%c0] : tensor<4xi32>
    memref.store %r, %m[%c0] : memref<4xi32>
  }
  return
}

// -----

// fresh-second-shared-out-unread
func.func @main(%u: tensor<4xi32>, %t: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %r:2 = scf.forall (%i) in (1) shared_outs(%a = %u, %b = %t) -> (tensor<4xi32>, tensor<4xi32>) {
  }
  return %r#1, %t : tensor<4xi32>, tensor<4xi32>
}

// -----

// fresh-uneven-while-unread
func.func @main(%t: tensor<4xi32>) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %no = arith.constant false
  %r:2 = scf.while (%a = %t) : (tensor<4xi32>) -> (tensor<4xi32>, i32) {
    %v = tensor.extract %a[%c0] : tensor<4xi32>
    scf.condition(%no) %a, %v : tensor<4xi32>, i32
  } do {
^bb0(%a: tensor<4xi32>, %v: i32):
    scf.yield %a : tensor<4xi32>
  }
  return %r#1, %t : i32, tensor<4xi32>
}

// -----

// fresh-cube-elements-swapped
func.func @main(%y: i32) -> tensor<1x2x2xi32> {
  %x = arith.constant -7 : i32
  %r = tensor.from_elements %x, %x, %y, %y : tensor<1x2x2xi32>
  return %r : tensor<1x2x2xi32>
}

// -----

// fresh-forall-starts-at-zero
func.func @main(%t: tensor<2x2xi32>, %e: tensor<1x1xi32>) -> tensor<2x2xi32> {
  %r = scf.forall (%i, %j) = (0, 1) to (2, 2) step (1, 1) shared_outs(%o = %t) -> tensor<2x2xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %e into %o[%i, %j] [1, 1] [1, 1] : tensor<1x1xi32> into tensor<2x2xi32>
    }
  }
  return %r : tensor<2x2xi32>
}

// -----

// fresh-leak-of-call-in-parallel
func.func private @f() -> memref<4xi32> {
  %m = memref.alloc() : memref<4xi32>
  return %m : memref<4xi32>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %m = func.call @f() : () -> memref<4xi32>
  }
  return
}

// -----

// fresh-global-is-freed
memref.global "private" @g : memref<4xi32> = dense<1>
func.func @main() -> memref<4xi32> {
  %m = memref.get_global @g : memref<4xi32>
  return %m : memref<4xi32>
}
