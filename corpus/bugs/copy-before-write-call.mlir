// Bufferizing a call with a tensor operand segfaults or hangs when
// copy-before-write is combined with function boundaries (5 of 5 runs on 21;
// flaky on 22, 3 of 5 runs).
// Reported as https://github.com/llvm/llvm-project/issues/150441
// UPSTREAM: https://github.com/llvm/llvm-project/issues/150441
// EXPECT: @main -> ([1.0, 8.0, 1.0])
// KNOWN-FAILURE: crash hang flaky
// SYMPTOM: crash in one-shot-bufferize: mlir::bufferization::OneShotAnalysisState::getExtension

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries copy-before-write}"} {
  func.func private @poke(%t: tensor<3xf32>) -> tensor<3xf32> {
    %c1 = arith.constant 1 : index
    %v = arith.constant 8.0 : f32
    %r = tensor.insert %v into %t[%c1] : tensor<3xf32>
    return %r : tensor<3xf32>
  }
  func.func @main() -> tensor<3xf32> {
    %one = arith.constant 1.0 : f32
    %t = tensor.from_elements %one, %one, %one : tensor<3xf32>
    %r = func.call @poke(%t) : (tensor<3xf32>) -> tensor<3xf32>
    return %r : tensor<3xf32>
  }
}
