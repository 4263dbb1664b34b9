// A tensor.cast changes an encoding that stands for the memory space, and its
// result is passed to a function.
// EXPECT: @main -> (3)
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in one-shot-bufferize: 'memref.alloc' op symbol operand count does not equal memref symbol count: expected _, got _

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries use-encoding-for-memory-space}"} {
  func.func private @second(%t: tensor<4xi32, 2 : i64>) -> i32 {
    %c1 = arith.constant 1 : index
    %x = tensor.extract %t[%c1] : tensor<4xi32, 2 : i64>
    return %x : i32
  }

  func.func @main() -> i32 {
    %a_val = arith.constant 3 : i32
    %a_mem = bufferization.alloc_tensor() : tensor<4xi32, 1 : i64>
    %a = linalg.fill ins(%a_val : i32) outs(%a_mem : tensor<4xi32, 1 : i64>) -> tensor<4xi32, 1 : i64>
    %b = tensor.cast %a : tensor<4xi32, 1 : i64> to tensor<4xi32, 2 : i64>
    %x = func.call @second(%b) : (tensor<4xi32, 2 : i64>) -> i32
    return %x : i32
  }
}
