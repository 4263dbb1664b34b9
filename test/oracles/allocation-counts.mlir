// RUN: bufsmith check %s --pipeline '%bufferize' --json | FileCheck %s --check-prefix KEPT
// RUN: bufsmith check %s --pipeline '%bufferize,buffer-deallocation-pipeline' --json | FileCheck %s --check-prefix FREED

// Allocations are counted as they run: one of 8 bytes in each of three trips.
// KEPT: "allocations":{"bytes":24,"copied_bytes":24,"copies":3,"count":3,"peak_bytes":24}
// FREED: "allocations":{"bytes":24,"copied_bytes":24,"copies":3,"count":3,"peak_bytes":8}
func.func @main(%i: index, %n: index) -> i32
    attributes {bufsmith.inputs = [[1 : index, 4 : index]]} {
  %zero = arith.constant 0 : i32
  %t = arith.constant dense<[1, 2]> : tensor<2xi32>
  %result = scf.for %unused = %i to %n step %i iter_args(%x = %zero) -> i32 {
    %new = tensor.insert %x into %t[%i] : tensor<2xi32>
    %y = tensor.extract %new[%i] : tensor<2xi32>
    scf.yield %y : i32
  }
  return %result : i32
}
