// A tensor.insert into a captured tensor inside a tensor.generate body is done
// in place, so later elements see the writes made for earlier ones.
// Reported as https://github.com/llvm/llvm-project/issues/141667
// UPSTREAM: https://github.com/llvm/llvm-project/issues/141667
// EXPECT: @probe -> ([2, 2, 2])
// EXPECT: @probe -> ([7, 7, 2])
// EXPECT: @probe -> ([1, 2, 1])
// EXPECT: @main -> ([2, 1, 1])
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in one-shot-bufferize: wrong value

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @probe(%t: tensor<3xi32>, %k: index) -> tensor<3xi32>
      attributes {bufsmith.inputs = [[dense<[2, 3, 4]> : tensor<3xi32>, 0 : index], [dense<[5, 6, 7]> : tensor<3xi32>, 2 : index], [dense<[0, 1, 1]> : tensor<3xi32>, 1 : index]]} {
    %v = arith.constant 2 : i32
    %g = tensor.generate {
    ^bb0(%i: index):
      %u = tensor.insert %v into %t[%i] : tensor<3xi32>
      %e = tensor.extract %u[%k] : tensor<3xi32>
      tensor.yield %e : i32
    } : tensor<3xi32>
    return %g : tensor<3xi32>
  }
  func.func @main() -> tensor<3xi32> {
    %c0 = arith.constant 0 : index
    %t = arith.constant dense<[1, 5, 9]> : tensor<3xi32>
    %r = call @probe(%t, %c0) : (tensor<3xi32>, index) -> tensor<3xi32>
    return %r : tensor<3xi32>
  }
}
