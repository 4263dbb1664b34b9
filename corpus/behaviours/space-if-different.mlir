// The branches of an scf.if yield tensors in memory spaces 1 and 2.
// EXPECT: @main -> ([3, 3, 9, 3], [3, 3, 3, 3])
// REFUSED

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> (tensor<4xi32>, tensor<4xi32>) {
    %c2 = arith.constant 2 : index
    %nine = arith.constant 9 : i32
    %a_val = arith.constant 3 : i32
    %a_mem = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xi32>
    %a = linalg.fill ins(%a_val : i32) outs(%a_mem : tensor<4xi32>) -> tensor<4xi32>
    %b_val = arith.constant 5 : i32
    %b_mem = bufferization.alloc_tensor() {memory_space = 2 : i64} : tensor<4xi32>
    %b = linalg.fill ins(%b_val : i32) outs(%b_mem : tensor<4xi32>) -> tensor<4xi32>
    %x = tensor.extract %a[%c2] : tensor<4xi32>
    %cond = arith.cmpi slt, %x, %nine : i32
    %r = scf.if %cond -> tensor<4xi32> {
      %w = tensor.insert %nine into %a[%c2] : tensor<4xi32>
      scf.yield %w : tensor<4xi32>
    } else {
      scf.yield %b : tensor<4xi32>
    }
    return %r, %a : tensor<4xi32>, tensor<4xi32>
  }
}
