// Each program needs a step that MLIR's usual lowering lacks. MLIR cannot parse
// its own output for the quantized one, which is a finding.
// RUN: %status 1 bufsmith check %s --native --json --pipeline 'one-shot-bufferize{bufferize-function-boundaries}' | FileCheck %s
// Pipelines that leave tensors behind.
// RUN: bufsmith check %s --native --json --pipeline 'one-shot-bufferize{dialect-filter=linalg,vector allow-unknown-ops}' | FileCheck %s
// RUN: bufsmith check %s --native --json --pipeline canonicalize | FileCheck %s

// CHECK-COUNT-14: "native":"agrees"
// CHECK-NOT: native

func.func @borders(%t: tensor<?x2xf32>, %strided: memref<2x?xi8, strided<[?, ?], offset: ?>>,
    %c: tensor<2xcomplex<f32>>, %v: tensor<2xvector<2xf16>>, %b: i1, %u: tensor<*xi1>,
    %w: memref<2xvector<2xi32>>, %z: memref<bf16>, %s: tensor<3xui8>)
    -> (tensor<?x2xf32>, tensor<2xcomplex<f32>>, tensor<2xvector<2xf16>>, i1, tensor<*xi1>, tensor<3xui8>) {
  return %t, %c, %v, %b, %u, %s
      : tensor<?x2xf32>, tensor<2xcomplex<f32>>, tensor<2xvector<2xf16>>, i1, tensor<*xi1>, tensor<3xui8>
}

// -----

func.func @softmax(%t: tensor<2x?xf32>) -> tensor<2x?xf32> {
  %r = linalg.softmax dimension(1) ins(%t : tensor<2x?xf32>) outs(%t : tensor<2x?xf32>) -> tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}

// -----

func.func @index_cast(%t: tensor<?xi32>) -> tensor<?xindex> {
  %r = arith.index_cast %t : tensor<?xi32> to tensor<?xindex>
  return %r : tensor<?xindex>
}

// -----

func.func @clone(%m: memref<4x4xi32>) -> memref<2x2xi32, strided<[8, 1], offset: 5>> {
  %view = memref.subview %m[1, 1] [2, 2] [2, 1] : memref<4x4xi32> to memref<2x2xi32, strided<[8, 1], offset: 5>>
  %r = bufferization.clone %view : memref<2x2xi32, strided<[8, 1], offset: 5>> to memref<2x2xi32, strided<[8, 1], offset: 5>>
  return %r : memref<2x2xi32, strided<[8, 1], offset: 5>>
}

// -----

func.func @spaces(%x: f32, %free: i1) -> f32 {
  %m = memref.alloc() : memref<f32, 3>
  memref.store %x, %m[] : memref<f32, 3>
  %cast = memref.memory_space_cast %m : memref<f32, 3> to memref<f32>
  %r = memref.load %cast[] : memref<f32>
  bufferization.dealloc (%m : memref<f32, 3>) if (%free)
  return %r : f32
}

// -----

func.func @gather_scatter(%t: tensor<6xi32>, %mask: vector<2xi1>, %v: vector<2xi32>) -> tensor<6xi32> {
  %c1 = arith.constant 1 : index
  %at = arith.constant dense<[3, 0]> : vector<2xi32>
  %g = vector.gather %t[%c1] [%at], %mask, %v : tensor<6xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  %c2 = arith.constant 2 : index
  %r = vector.scatter %t[%c2] [%at], %mask, %g : tensor<6xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> -> tensor<6xi32>
  return %r : tensor<6xi32>
}

// -----

func.func @masked_bits(%t: tensor<3x3xi1>, %mask: vector<2x3xi1>, %pad: i1) -> tensor<3x3xi1> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = vector.mask %mask {
    vector.transfer_read %t[%c0, %c1], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<3x3xi1>, vector<3x2xi1>
  } : vector<2x3xi1> -> vector<3x2xi1>
  %r = vector.transfer_write %v, %t[%c0, %c0] : vector<3x2xi1>, tensor<3x3xi1>
  return %r : tensor<3x3xi1>
}

// -----

func.func @scalable(%t: tensor<8xf32>, %x: f32) -> (tensor<8xf32>, index) {
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<2.5> : vector<[2]xf32>
  %r = vector.transfer_write %v, %t[%c1] : vector<[2]xf32>, tensor<8xf32>
  %scale = vector.vscale
  return %r, %scale : tensor<8xf32>, index
}

// -----

!q = !quant.uniform<i8:f32, 0.5>
func.func @quantized(%t: tensor<4x!q>) -> tensor<2x!q> {
  %r = tensor.extract_slice %t[1] [2] [2] : tensor<4x!q> to tensor<2x!q>
  return %r : tensor<2x!q>
}

// -----

// Each invocation starts from the initial value.
ml_program.global private mutable @state(dense<3> : tensor<2xi32>) : tensor<2xi32>
func.func @globals(%x: i32) -> i32 attributes {bufsmith.inputs = [[5 : i32], [7 : i32]]} {
  %c0 = arith.constant 0 : index
  %old = ml_program.global_load @state : tensor<2xi32>
  %r = tensor.extract %old[%c0] : tensor<2xi32>
  %new = tensor.splat %x : tensor<2xi32>
  ml_program.global_store @state = %new : tensor<2xi32>
  return %r : i32
}

// -----

func.func private @twice(%t: tensor<2xf16>) -> tensor<2xf16> {
  %r = linalg.add ins(%t, %t : tensor<2xf16>, tensor<2xf16>) outs(%t : tensor<2xf16>) -> tensor<2xf16>
  return %r : tensor<2xf16>
}
func.func @blocks(%t: tensor<2xf16>, %c: i1) -> tensor<2xf16> {
  cf.cond_br %c, ^call, ^end(%t : tensor<2xf16>)
^call:
  %r = func.call @twice(%t) : (tensor<2xf16>) -> tensor<2xf16>
  cf.br ^end(%r : tensor<2xf16>)
^end(%result: tensor<2xf16>):
  return %result : tensor<2xf16>
}

// -----

func.func @forall(%t: tensor<4xcomplex<f64>>) -> tensor<4xcomplex<f64>> {
  %r = scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<4xcomplex<f64>> {
    %j = affine.apply affine_map<(i) -> (3 - i)>(%i)
    %x = tensor.extract %t[%j] : tensor<4xcomplex<f64>>
    %square = complex.mul %x, %x : complex<f64>
    %y = complex.conj %square : complex<f64>
    %part = tensor.from_elements %y : tensor<1xcomplex<f64>>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xcomplex<f64>> into tensor<4xcomplex<f64>>
    }
  }
  return %r : tensor<4xcomplex<f64>>
}

// -----

func.func @views(%m: memref<2x4xf32>, %point: memref<f32>, %t: tensor<?xf32>, %rows: index, %columns: index)
    -> (f32, memref<1xf32>, tensor<?x?xf32>, tensor<?x?xf32>)
    attributes {bufsmith.inputs = [[dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]> : tensor<2x4xf32>,
        9.0 : f32, dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]> : tensor<6xf32>, 2 : index, 3 : index]]} {
  %c0 = arith.constant 0 : index
  %one = memref.subview %m[1, 2] [1, 1] [3, 1] : memref<2x4xf32> to memref<1xf32, strided<[12], offset: 6>>
  %x = memref.load %one[%c0] : memref<1xf32, strided<[12], offset: 6>>
  %root = math.rsqrt %x : f32
  %row = memref.expand_shape %point [] output_shape [1] : memref<f32> into memref<1xf32>
  %split = tensor.expand_shape %t [[0, 1]] output_shape [%rows, %columns] : tensor<?xf32> into tensor<?x?xf32>
  %shape = tensor.from_elements %columns, %rows : tensor<2xindex>
  %reshaped = tensor.reshape %t(%shape) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %root, %row, %split, %reshaped : f32, memref<1xf32>, tensor<?x?xf32>, tensor<?x?xf32>
}

// -----

// MLIR's own lowering of these two gives wrong results.
func.func @misplaced(%t: tensor<2x2x2xi32>, %none: tensor<?xi32>, %one: index) -> (tensor<1x2xi32>, tensor<?x0xi32>)
    attributes {bufsmith.inputs = [[dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : tensor<2x2x2xi32>, dense<> : tensor<0xi32>, 1 : index]]} {
  %slice = tensor.extract_slice %t[0, 0, 1] [1, 2, 1] [1, 1, 1] : tensor<2x2x2xi32> to tensor<1x2xi32>
  %empty = tensor.expand_shape %none [[0, 1]] output_shape [%one, 0] : tensor<?xi32> into tensor<?x0xi32>
  return %slice, %empty : tensor<1x2xi32>, tensor<?x0xi32>
}
