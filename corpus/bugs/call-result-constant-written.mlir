// A callee returns a constant tensor and the caller updates the call result in
// place, which writes to a read-only global.
// EXPECT: @main -> ([1, 50, 3])
// KNOWN-FAILURE: memory
// SYMPTOM: memory in one-shot-bufferize: write to read-only memory

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func private @table() -> tensor<3xi32> {
    %t = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
    return %t : tensor<3xi32>
  }
  func.func @main() -> tensor<3xi32> {
    %c1 = arith.constant 1 : index
    %v = arith.constant 50 : i32
    %t = call @table() : () -> tensor<3xi32>
    %u = tensor.insert %v into %t[%c1] : tensor<3xi32>
    return %u : tensor<3xi32>
  }
}
