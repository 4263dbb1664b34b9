// A select of two tensors in memory space 1 is written to while one of them is
// still live, so the copy needs an inferred space.
// EXPECT: @main -> (5, 9, 5)
// BUDGET: allocations=3 copies=1 peak-bytes=48

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries must-infer-memory-space}"} {
  func.func @main() -> (i32, i32, i32) {
    %c1 = arith.constant 1 : index
    %nine = arith.constant 9 : i32
    %a_val = arith.constant 3 : i32
    %a_mem = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xi32>
    %a = linalg.fill ins(%a_val : i32) outs(%a_mem : tensor<4xi32>) -> tensor<4xi32>
    %b_val = arith.constant 5 : i32
    %b_mem = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xi32>
    %b = linalg.fill ins(%b_val : i32) outs(%b_mem : tensor<4xi32>) -> tensor<4xi32>
    %x = tensor.extract %a[%c1] : tensor<4xi32>
    %cond = arith.cmpi sgt, %x, %nine : i32
    %pick = arith.select %cond, %a, %b : tensor<4xi32>
    %new = tensor.insert %nine into %pick[%c1] : tensor<4xi32>
    %c0 = arith.constant 0 : index
    %out0 = tensor.extract %new[%c0] : tensor<4xi32>
    %out1 = tensor.extract %new[%c1] : tensor<4xi32>
    %out2 = tensor.extract %b[%c1] : tensor<4xi32>
    return %out0, %out1, %out2 : i32, i32, i32
  }
}
