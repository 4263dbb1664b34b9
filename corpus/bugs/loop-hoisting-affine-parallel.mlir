// buffer-loop-hoisting moves a per-iteration allocation out of affine.parallel,
// so concurrent iterations share one scratch buffer.
// Reported as https://github.com/llvm/llvm-project/issues/225149
// UPSTREAM: https://github.com/llvm/llvm-project/issues/225149
// UPSTREAM: https://github.com/llvm/llvm-project/pull/225324
// EXPECT: @doubles -> ([0, 1, 2, 3])
// EXPECT: @doubles -> ([0, 1, 2, 3])
// EXPECT: @doubles -> ([0, 2, 4, 6])
// EXPECT: @main -> ([0, 2, 4, 6])
// KNOWN-FAILURE: race
// SYMPTOM: race in buffer-loop-hoisting: race

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries},func.func(buffer-loop-hoisting)"} {
  func.func @doubles(%k: index) -> tensor<4xindex>
      attributes {bufsmith.inputs = [[0 : index], [0 : index], [1 : index]]} {
    %out = memref.alloc() : memref<4xindex>
    affine.parallel (%i) = (0) to (4) {
      %twice = arith.addi %i, %i : index
      %pair = tensor.from_elements %i, %twice : tensor<2xindex>
      %e = tensor.extract %pair[%k] : tensor<2xindex>
      affine.store %e, %out[%i] : memref<4xindex>
    }
    %r = bufferization.to_tensor %out restrict : memref<4xindex> to tensor<4xindex>
    return %r : tensor<4xindex>
  }
  func.func @main() -> tensor<4xindex> {
    %c1 = arith.constant 1 : index
    %r = call @doubles(%c1) : (index) -> tensor<4xindex>
    return %r : tensor<4xindex>
  }
}
