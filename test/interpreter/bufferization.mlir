// RUN: bufsmith run %s --json | FileCheck %s

// CHECK{LITERAL}: "alloc_tensor", "results": [[null, null], [1, 2], [1, 2]]}
func.func @alloc_tensor() -> (tensor<?xi8>, tensor<2xi8>, tensor<2xi8>) {
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<[1, 2]> : tensor<2xi8>
  %fresh = bufferization.alloc_tensor(%c2) : tensor<?xi8>
  %copy = bufferization.alloc_tensor() copy(%t) : tensor<2xi8>
  %brief = bufferization.alloc_tensor() : tensor<2xi8>
  bufferization.dealloc_tensor %brief : tensor<2xi8>
  %empty = tensor.empty() : tensor<2xi8>
  %placed = bufferization.materialize_in_destination %copy in %empty : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %fresh, %copy, %placed : tensor<?xi8>, tensor<2xi8>, tensor<2xi8>
}

// A writable to_buffer is a private copy.
// CHECK{LITERAL}: "to_buffer", "results": [[1, 2], [9, 2], [1, 2]]}
func.func @to_buffer() -> (tensor<2xi8>, tensor<2xi8>, memref<2xi8>) {
  %c0 = arith.constant 0 : index
  %nine = arith.constant 9 : i8
  %t = arith.constant dense<[1, 2]> : tensor<2xi8>
  %buffer = bufferization.to_buffer %t : tensor<2xi8> to memref<2xi8>
  %second = bufferization.to_buffer %t : tensor<2xi8> to memref<2xi8>
  %clone = bufferization.clone %second : memref<2xi8> to memref<2xi8>
  memref.store %nine, %buffer[%c0] : memref<2xi8>
  %after = bufferization.to_tensor %buffer restrict : memref<2xi8> to tensor<2xi8>
  return %t, %after, %clone : tensor<2xi8>, tensor<2xi8>, memref<2xi8>
}

// A writable to_tensor leaves its buffer unspecified, unless it is materialized.
// CHECK{LITERAL}: "writable", "results": [[null, null], [2, 4]]}
func.func @writable() -> (memref<2xi8>, memref<2xi8>) {
  %t = arith.constant dense<[1, 2]> : tensor<2xi8>
  %lost = bufferization.to_buffer %t : tensor<2xi8> to memref<2xi8>
  %kept = bufferization.to_buffer %t : tensor<2xi8> to memref<2xi8>
  %a = bufferization.to_tensor %lost restrict writable : memref<2xi8> to tensor<2xi8>
  %b = bufferization.to_tensor %kept restrict writable : memref<2xi8> to tensor<2xi8>
  %sum = arith.addi %a, %b : tensor<2xi8>
  bufferization.materialize_in_destination %sum in writable %kept : (tensor<2xi8>, memref<2xi8>) -> ()
  return %lost, %kept : memref<2xi8>, memref<2xi8>
}

// %twice is freed once. What is retained or not owned stays, so it can be freed.
// CHECK{LITERAL}: "dealloc", "results": [1, 0]}
func.func @dealloc() -> (i1, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %twice = memref.alloc() : memref<i8>
  %owned = memref.alloc() : memref<i8>
  %lent = memref.alloc() : memref<i8>
  %owns:2 = bufferization.dealloc (%twice, %twice, %owned, %lent : memref<i8>, memref<i8>, memref<i8>, memref<i8>)
      if (%true, %true, %true, %false) retain (%owned, %lent : memref<i8>, memref<i8>)
  memref.dealloc %owned : memref<i8>
  memref.dealloc %lent : memref<i8>
  return %owns#0, %owns#1 : i1, i1
}
