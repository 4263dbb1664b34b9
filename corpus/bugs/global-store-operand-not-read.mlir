// ml_program.global_store does not count as a read of its operand, so an
// earlier tensor.insert overwrites the tensor that is about to be stored.
// Reported as https://github.com/llvm/llvm-project/pull/177387
// UPSTREAM: https://github.com/llvm/llvm-project/pull/177387
// EXPECT: @save -> (50), global @cell = [0, 0, 0]
// EXPECT: @save -> (50), global @cell = [2, 2, 2]
// EXPECT: @save -> (50), global @cell = [0, 0, 0]
// EXPECT: @main -> (50, [7, 7, 7]), global @cell = [7, 7, 7]
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in one-shot-bufferize: wrong value

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  ml_program.global private mutable @cell(dense<0> : tensor<3xi32>) : tensor<3xi32>
  func.func @save(%x: i32, %k: index, %j: index) -> i32
      attributes {bufsmith.inputs = [[0 : i32, 0 : index, 0 : index], [2 : i32, 2 : index, 2 : index], [0 : i32, 0 : index, 0 : index]]} {
    %v = arith.constant 50 : i32
    %t = tensor.from_elements %x, %x, %x : tensor<3xi32>
    %u = tensor.insert %v into %t[%k] : tensor<3xi32>
    %e = tensor.extract %u[%j] : tensor<3xi32>
    ml_program.global_store @cell = %t : tensor<3xi32>
    return %e : i32
  }
  func.func @main() -> (i32, tensor<3xi32>) {
    %c1 = arith.constant 1 : index
    %x = arith.constant 7 : i32
    %e = call @save(%x, %c1, %c1) : (i32, index, index) -> i32
    %r = ml_program.global_load @cell : tensor<3xi32>
    return %e, %r : i32, tensor<3xi32>
  }
}
