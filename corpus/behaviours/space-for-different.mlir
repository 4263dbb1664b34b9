// An scf.for starts from a tensor in memory space 1 and yields a new one in
// memory space 2.
// EXPECT: @main -> ([12, 12, 12, 12])
// REFUSED

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops}"} {
  func.func @main() -> tensor<4xi32> {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %a_val = arith.constant 3 : i32
    %a_mem = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xi32>
    %a = linalg.fill ins(%a_val : i32) outs(%a_mem : tensor<4xi32>) -> tensor<4xi32>
    %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %a) -> tensor<4xi32> {
      %mem = bufferization.alloc_tensor() {memory_space = 2 : i64} : tensor<4xi32>
      %twice = linalg.add ins(%t, %t : tensor<4xi32>, tensor<4xi32>) outs(%mem : tensor<4xi32>) -> tensor<4xi32>
      scf.yield %twice : tensor<4xi32>
    }
    return %r : tensor<4xi32>
  }
}
