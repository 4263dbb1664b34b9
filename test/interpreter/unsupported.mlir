// RUN: %status 3 bufsmith run %s --json | FileCheck %s

// CHECK: "unknown_op", "verdict": "unsupported", "message": "'our.op': the op is not modelled (line [[@LINE+2]])"
func.func @unknown_op() {
  "our.op"() : () -> ()
  return
}

// CHECK{LITERAL}: "unknown_op_not_reached", "results": []}
func.func @unknown_op_not_reached() {
  %false = arith.constant false
  scf.if %false {
    "our.op"() : () -> ()
  }
  return
}

// CHECK: "wide_integer", "verdict": "unsupported", "message": "'arith.constant': the op uses a type that is not modelled
func.func @wide_integer() {
  %0 = arith.constant 1 : i128
  return
}

func.func private @elsewhere() -> memref<memref<i8>>
// CHECK: "declaration", "verdict": "unsupported", "message": "'func.call': a buffer of buffers is not modelled
func.func @declaration() {
  %0 = call @elsewhere() : () -> memref<memref<i8>>
  return
}

// The verdict is the same when the op runs a second time.
// CHECK: "sparse_constant", "verdict": "unsupported", "message": "'arith.constant': the constant is not modelled
// CHECK: "sparse_constant_again", "verdict": "unsupported", "message": "'arith.constant': the constant is not modelled
func.func @sparse_constant() -> tensor<2xi8> {
  %0 = arith.constant sparse<[[1]], [5]> : tensor<2xi8>
  return %0 : tensor<2xi8>
}
func.func @sparse_constant_again() -> tensor<2xi8> {
  %0 = call @sparse_constant() : () -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// CHECK: "huge", "verdict": "unsupported", "message": "'tensor.empty': a value of shape [4294967296, 4294967296] passes the limit
func.func @huge() {
  %size = arith.constant 4294967296 : index
  %0 = tensor.empty(%size, %size) : tensor<?x?xi8>
  return
}

// CHECK: "huge_but_empty", "verdict": "unsupported", "message": "'tensor.empty': a value of shape [100000000000, 0] passes the limit
func.func @huge_but_empty() -> tensor<100000000000x0xi8> {
  %0 = tensor.empty() : tensor<100000000000x0xi8>
  return %0 : tensor<100000000000x0xi8>
}

// CHECK: "constant_buffer", "verdict": "unsupported", "message": "'arith.constant': a constant buffer is not modelled
func.func @constant_buffer() {
  %0 = arith.constant dense<1> : memref<2xi8>
  return
}

// CHECK: "endless_recursion", "verdict": "unsupported", "message": "'func.call': nests more than the limit of 2000
func.func @endless_recursion() {
  call @endless_recursion() : () -> ()
  return
}

// CHECK: "too_much_work", "verdict": "unsupported", "message": "'linalg.fill': computes or moves more than the limit
func.func @too_much_work() {
  %one = arith.constant 1 : i8
  %cell = memref.alloc() : memref<i8>
  %many = memref.reinterpret_cast %cell to offset: [0], sizes: [1000000000000], strides: [0] : memref<i8> to memref<1000000000000xi8, strided<[0]>>
  linalg.fill ins(%one : i8) outs(%many : memref<1000000000000xi8, strided<[0]>>)
  return
}

// CHECK: "endless_loop", "verdict": "unsupported", "message": "'cf.br': takes more than the limit of 50000000 loop trips
func.func @endless_loop() {
  cf.br ^loop
^loop:
  cf.br ^loop
}
