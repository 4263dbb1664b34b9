// A select between tensors in memory spaces 1 and 2 has no single buffer type.
// EXPECT: @main -> ([5, 9, 5, 5], [5, 5, 5, 5])
// REFUSED

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> (tensor<4xi32>, tensor<4xi32>) {
    %c1 = arith.constant 1 : index
    %nine = arith.constant 9 : i32
    %a_val = arith.constant 3 : i32
    %a_mem = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xi32>
    %a = linalg.fill ins(%a_val : i32) outs(%a_mem : tensor<4xi32>) -> tensor<4xi32>
    %b_val = arith.constant 5 : i32
    %b_mem = bufferization.alloc_tensor() {memory_space = 2 : i64} : tensor<4xi32>
    %b = linalg.fill ins(%b_val : i32) outs(%b_mem : tensor<4xi32>) -> tensor<4xi32>
    %x = tensor.extract %a[%c1] : tensor<4xi32>
    %cond = arith.cmpi sgt, %x, %nine : i32
    %pick = arith.select %cond, %a, %b : tensor<4xi32>
    %new = tensor.insert %nine into %pick[%c1] : tensor<4xi32>
    return %new, %b : tensor<4xi32>, tensor<4xi32>
  }
}
