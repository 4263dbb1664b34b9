// A tensor.cast changes an encoding that stands for the memory space, and its
// result is read in the same function.
// EXPECT: @main -> (3)
// BUDGET: allocations=1 copies=0 peak-bytes=16

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries use-encoding-for-memory-space}"} {
  func.func @main() -> i32 {
    %c0 = arith.constant 0 : index
    %a_val = arith.constant 3 : i32
    %a_mem = bufferization.alloc_tensor() : tensor<4xi32, 1 : i64>
    %a = linalg.fill ins(%a_val : i32) outs(%a_mem : tensor<4xi32, 1 : i64>) -> tensor<4xi32, 1 : i64>
    %b = tensor.cast %a : tensor<4xi32, 1 : i64> to tensor<?xi32, 2 : i64>
    %x = tensor.extract %b[%c0] : tensor<?xi32, 2 : i64>
    return %x : i32
  }
}
