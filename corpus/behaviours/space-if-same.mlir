// Both branches of an scf.if yield tensors in memory space 1, and one branch
// writes to a tensor that is read later.
// EXPECT: @main -> (3, 9, 3)
// BUDGET: allocations=3 copies=1 peak-bytes=48

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries must-infer-memory-space}"} {
  func.func @main() -> (i32, i32, i32) {
    %c2 = arith.constant 2 : index
    %nine = arith.constant 9 : i32
    %a_val = arith.constant 3 : i32
    %a_mem = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xi32>
    %a = linalg.fill ins(%a_val : i32) outs(%a_mem : tensor<4xi32>) -> tensor<4xi32>
    %b_val = arith.constant 5 : i32
    %b_mem = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xi32>
    %b = linalg.fill ins(%b_val : i32) outs(%b_mem : tensor<4xi32>) -> tensor<4xi32>
    %x = tensor.extract %a[%c2] : tensor<4xi32>
    %cond = arith.cmpi slt, %x, %nine : i32
    %r = scf.if %cond -> tensor<4xi32> {
      %w = tensor.insert %nine into %a[%c2] : tensor<4xi32>
      scf.yield %w : tensor<4xi32>
    } else {
      scf.yield %b : tensor<4xi32>
    }
    %c0 = arith.constant 0 : index
    %out0 = tensor.extract %r[%c0] : tensor<4xi32>
    %out1 = tensor.extract %r[%c2] : tensor<4xi32>
    %out2 = tensor.extract %a[%c2] : tensor<4xi32>
    return %out0, %out1, %out2 : i32, i32, i32
  }
}
