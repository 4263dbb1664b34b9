// canonicalize turns a memref.load from a writable bufferization.to_buffer
// result into a tensor.extract, skipping the store in between.
// Reported as https://github.com/llvm/llvm-project/pull/172595
// UPSTREAM: https://github.com/llvm/llvm-project/pull/172595
// EXPECT: @poke -> (50)
// EXPECT: @poke -> (0)
// EXPECT: @poke -> (50)
// EXPECT: @main -> (50)
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in canonicalize: wrong value

module attributes {bufsmith.pipeline = "canonicalize,one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @poke(%t: tensor<3xi32>, %i: index, %j: index) -> i32
      attributes {bufsmith.inputs = [[dense<[2, 3, 4]> : tensor<3xi32>, 0 : index, 0 : index], [dense<[0, 1, 1]> : tensor<3xi32>, 2 : index, 0 : index], [dense<[11, 12, 13]> : tensor<3xi32>, 0 : index, 0 : index]]} {
    %v = arith.constant 50 : i32
    %m = bufferization.to_buffer %t : tensor<3xi32> to memref<3xi32>
    memref.store %v, %m[%i] : memref<3xi32>
    %e = memref.load %m[%j] : memref<3xi32>
    return %e : i32
  }
  func.func @main() -> i32 {
    %c1 = arith.constant 1 : index
    %t = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
    %r = call @poke(%t, %c1, %c1) : (tensor<3xi32>, index, index) -> i32
    return %r : i32
  }
}
