// An integer encoding becomes the memory space of an alloc_tensor, of its copy
// and of the function it is passed to.
// EXPECT: @main -> (9, 3)
// BUDGET: allocations=2 copies=1 peak-bytes=32

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries use-encoding-for-memory-space}"} {
  func.func private @poke(%t: tensor<4xi32, 1 : i64>) -> tensor<4xi32, 1 : i64> {
    %c2 = arith.constant 2 : index
    %nine = arith.constant 9 : i32
    %r = tensor.insert %nine into %t[%c2] : tensor<4xi32, 1 : i64>
    return %r : tensor<4xi32, 1 : i64>
  }

  func.func @main() -> (i32, i32) {
    %c2 = arith.constant 2 : index
    %a_val = arith.constant 3 : i32
    %a_mem = bufferization.alloc_tensor() : tensor<4xi32, 1 : i64>
    %a = linalg.fill ins(%a_val : i32) outs(%a_mem : tensor<4xi32, 1 : i64>) -> tensor<4xi32, 1 : i64>
    %r = func.call @poke(%a) : (tensor<4xi32, 1 : i64>) -> tensor<4xi32, 1 : i64>
    %new = tensor.extract %r[%c2] : tensor<4xi32, 1 : i64>
    %old = tensor.extract %a[%c2] : tensor<4xi32, 1 : i64>
    return %new, %old : i32, i32
  }
}
