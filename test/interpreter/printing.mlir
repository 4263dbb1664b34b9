// `run` prints what the lowered program prints, apart from addresses.
// RUN: bufsmith run %s --entry main | sed 's/0x[0-9a-f]*//' > %t.interpreted
// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries --convert-vector-to-scf --expand-strided-metadata \
// RUN:   --lower-affine --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts \
// RUN:   | mlir-runner -e main --entry-point-result=void --shared-libs=%mlir_runner_libs | sed 's/0x[0-9a-f]*//' > %t.native
// RUN: diff %t.native %t.interpreted
// RUN: FileCheck %s < %t.interpreted
// CHECK: ( ( 1.5, -0 ), ( 1e+10, inf ) )

// The trace stays the same when a pass splits each print of a vector.
// RUN: bufsmith check %s --entry main --pipeline convert-vector-to-scf
// RUN: bufsmith check %s --entry main --native | FileCheck %s --check-prefix NATIVE
// NATIVE: native: agrees

// RUN: %status 3 bufsmith run %s --json | FileCheck %s --check-prefix JSON
// JSON: {"function": "prints_and_fails", "verdict": "undefined", {{.*}}, "output": "?\n"}
// JSON: {"function": "prints_and_returns", "results": [0], "output": "0\n"}

// RUN: %status 2 bufsmith run %s --entry printF64 2>&1 | FileCheck %s --check-prefix MISSING
// RUN: %status 2 bufsmith check %s --entry absent
// MISSING: printing.mlir:1: --entry: there is no public function @printF64 with a body

func.func private @printMemrefF32(tensor<*xf32>)
func.func private @printMemrefI32(memref<*xi32>)
func.func private @printMemrefC32(tensor<*xcomplex<f32>>)
func.func private @printF64(f64)
memref.global "private" constant @numbers : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>

func.func @main() {
  %floats = arith.constant dense<[[1.5, -0.0], [1.0e10, 0x7F800000]]> : vector<2x2xf32>
  %flags = arith.constant dense<[true, false]> : vector<2xi1>
  %nibbles = arith.constant dense<[-3, 7]> : vector<2xi4>
  %single = arith.constant dense<0.1> : vector<f16>
  %index = arith.constant -1 : index
  %third = arith.constant 0.333333333 : f64
  vector.print %floats : vector<2x2xf32>
  vector.print %flags : vector<2xi1>
  vector.print %nibbles : vector<2xi4>
  vector.print %single : vector<f16>
  vector.print str "index: "
  vector.print %index : index punctuation <comma>
  call @printF64(%third) : (f64) -> ()
  vector.print str "\n"

  %cube = arith.constant dense<[[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 8.0]], [[9.0, 0.5], [0.25, 0.0]]]> : tensor<3x2x2xf32>
  %0 = tensor.cast %cube : tensor<3x2x2xf32> to tensor<*xf32>
  call @printMemrefF32(%0) : (tensor<*xf32>) -> ()
  %scalar = arith.constant dense<2.0> : tensor<f32>
  %1 = tensor.cast %scalar : tensor<f32> to tensor<*xf32>
  call @printMemrefF32(%1) : (tensor<*xf32>) -> ()
  %pairs = arith.constant dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>
  %2 = tensor.cast %pairs : tensor<2xcomplex<f32>> to tensor<*xcomplex<f32>>
  call @printMemrefC32(%2) : (tensor<*xcomplex<f32>>) -> ()
  %numbers = memref.get_global @numbers : memref<2x3xi32>
  %column = memref.subview %numbers[0, 1] [2, 1] [1, 1] : memref<2x3xi32> to memref<2x1xi32, strided<[3, 1], offset: 1>>
  %3 = memref.cast %column : memref<2x1xi32, strided<[3, 1], offset: 1>> to memref<*xi32>
  call @printMemrefI32(%3) : (memref<*xi32>) -> ()
  return
}

func.func @prints_and_fails() {
  %m = memref.alloca() : memref<i32>
  %unspecified = memref.load %m[] : memref<i32>
  vector.print %unspecified : i32
  %poison = ub.poison : i32
  vector.print %poison : i32
  return
}

func.func private @nanoTime() -> i64 attributes {llvm.emit_c_interface}
func.func @prints_and_returns() -> i64 {
  %time = call @nanoTime() : () -> i64
  vector.print %time : i64
  return %time : i64
}
