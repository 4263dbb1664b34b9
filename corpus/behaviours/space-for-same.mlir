// An scf.for updates a tensor in memory space 1 whose initial value is read
// after the loop.
// EXPECT: @main -> (4, 6, 3)
// BUDGET: allocations=2 copies=1 peak-bytes=32

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries must-infer-memory-space}"} {
  func.func @main() -> (i32, i32, i32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %a_val = arith.constant 3 : i32
    %a_mem = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xi32>
    %a = linalg.fill ins(%a_val : i32) outs(%a_mem : tensor<4xi32>) -> tensor<4xi32>
    %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%t = %a) -> tensor<4xi32> {
      %old = tensor.extract %t[%i] : tensor<4xi32>
      %n = arith.index_cast %i : index to i32
      %sum = arith.addi %old, %n : i32
      %u = tensor.insert %sum into %t[%i] : tensor<4xi32>
      scf.yield %u : tensor<4xi32>
    }
    %c3 = arith.constant 3 : index
    %out0 = tensor.extract %r[%c1] : tensor<4xi32>
    %out1 = tensor.extract %r[%c3] : tensor<4xi32>
    %out2 = tensor.extract %a[%c3] : tensor<4xi32>
    return %out0, %out1, %out2 : i32, i32, i32
  }
}
