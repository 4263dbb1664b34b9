// A function returns a tensor in memory space 1 while its result type gets the
// default memory space.
// EXPECT: @main -> ([3, 3, 3, 3])
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in one-shot-bufferize: 'memref.alloc' op symbol operand count does not equal memref symbol count: expected _, got _

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> tensor<4xi32> {
    %a_val = arith.constant 3 : i32
    %a_mem = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xi32>
    %a = linalg.fill ins(%a_val : i32) outs(%a_mem : tensor<4xi32>) -> tensor<4xi32>
    return %a : tensor<4xi32>
  }
}
