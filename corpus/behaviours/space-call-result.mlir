// A function returns a tensor that it allocated in memory space 1, and the
// caller writes to it.
// EXPECT: @main -> ([9, 3, 3, 3])
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in one-shot-bufferize: 'memref.alloc' op symbol operand count does not equal memref symbol count: expected _, got _

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func private @make() -> tensor<4xi32> {
    %a_val = arith.constant 3 : i32
    %a_mem = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xi32>
    %a = linalg.fill ins(%a_val : i32) outs(%a_mem : tensor<4xi32>) -> tensor<4xi32>
    return %a : tensor<4xi32>
  }

  func.func @main() -> tensor<4xi32> {
    %c0 = arith.constant 0 : index
    %nine = arith.constant 9 : i32
    %t = func.call @make() : () -> tensor<4xi32>
    %r = tensor.insert %nine into %t[%c0] : tensor<4xi32>
    return %r : tensor<4xi32>
  }
}
