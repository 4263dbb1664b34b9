// Two branches pass tensors in memory spaces 1 and 2 to the same block
// argument.
// EXPECT: @main -> (5)
// REFUSED

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @main() -> i32 {
    %c0 = arith.constant 0 : index
    %a_val = arith.constant 3 : i32
    %a_mem = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xi32>
    %a = linalg.fill ins(%a_val : i32) outs(%a_mem : tensor<4xi32>) -> tensor<4xi32>
    %b_val = arith.constant 5 : i32
    %b_mem = bufferization.alloc_tensor() {memory_space = 2 : i64} : tensor<4xi32>
    %b = linalg.fill ins(%b_val : i32) outs(%b_mem : tensor<4xi32>) -> tensor<4xi32>
    %x = tensor.extract %a[%c0] : tensor<4xi32>
    %cond = arith.cmpi sgt, %x, %b_val : i32
    cf.cond_br %cond, ^left, ^right
  ^left:
    cf.br ^join(%a : tensor<4xi32>)
  ^right:
    cf.br ^join(%b : tensor<4xi32>)
  ^join(%t: tensor<4xi32>):
    %r = tensor.extract %t[%c0] : tensor<4xi32>
    return %r : i32
  }
}
