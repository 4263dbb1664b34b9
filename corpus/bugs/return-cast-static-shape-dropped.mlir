// A returned tensor.cast from a dynamic to a static shape is stripped from the
// callee's result type, so the caller's use of the static shape no longer
// verifies.
// Reported as https://github.com/llvm/llvm-project/pull/176746
// UPSTREAM: https://github.com/llvm/llvm-project/pull/176746
// EXPECT: @main -> ([[1, 2], [3, 4]])
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in one-shot-bufferize: 'memref.expand_shape' op collapsed dim (_) must be dynamic if and only if reassociation group is dynamic

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func private @sized(%d: tensor<?xi32>) -> tensor<4xi32> {
    %s = tensor.cast %d : tensor<?xi32> to tensor<4xi32>
    return %s : tensor<4xi32>
  }
  func.func @main() -> tensor<2x2xi32> {
    %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
    %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
    %s = call @sized(%d) : (tensor<?xi32>) -> tensor<4xi32>
    %r = tensor.expand_shape %s [[0, 1]] output_shape [2, 2] : tensor<4xi32> into tensor<2x2xi32>
    return %r : tensor<2x2xi32>
  }
}
