// An alloc_tensor copies a constant whose encoding names memory space 1, and
// the copy is written to.
// EXPECT: @main -> (9, 2)
// BUDGET: allocations=1 copies=1 peak-bytes=16

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries use-encoding-for-memory-space}"} {
  func.func @main() -> (i32, i32) {
    %c1 = arith.constant 1 : index
    %nine = arith.constant 9 : i32
    %a_data = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32, 1 : i64>
    %a = bufferization.alloc_tensor() copy(%a_data) : tensor<4xi32, 1 : i64>
    %r = tensor.insert %nine into %a[%c1] : tensor<4xi32, 1 : i64>
    %new = tensor.extract %r[%c1] : tensor<4xi32, 1 : i64>
    %old = tensor.extract %a_data[%c1] : tensor<4xi32, 1 : i64>
    return %new, %old : i32, i32
  }
}
