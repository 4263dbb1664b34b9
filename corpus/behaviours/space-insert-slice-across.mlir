// An insert_slice copies from memory space 2 into memory space 1, and the
// result stays in the space of the destination.
// EXPECT: @main -> (3, 5, 3, 5)
// BUDGET: allocations=2 copies=1 peak-bytes=24

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries must-infer-memory-space}"} {
  func.func @main() -> (i32, i32, i32, i32) {
    %a_val = arith.constant 3 : i32
    %a_mem = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xi32>
    %a = linalg.fill ins(%a_val : i32) outs(%a_mem : tensor<4xi32>) -> tensor<4xi32>
    %b_val = arith.constant 5 : i32
    %b_mem = bufferization.alloc_tensor() {memory_space = 2 : i64} : tensor<2xi32>
    %b = linalg.fill ins(%b_val : i32) outs(%b_mem : tensor<2xi32>) -> tensor<2xi32>
    %r = tensor.insert_slice %b into %a[1] [2] [2] : tensor<2xi32> into tensor<4xi32>
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %out0 = tensor.extract %r[%c0] : tensor<4xi32>
    %out1 = tensor.extract %r[%c1] : tensor<4xi32>
    %out2 = tensor.extract %r[%c2] : tensor<4xi32>
    %out3 = tensor.extract %r[%c3] : tensor<4xi32>
    return %out0, %out1, %out2, %out3 : i32, i32, i32, i32
  }
}
