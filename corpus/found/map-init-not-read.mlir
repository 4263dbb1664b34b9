// The body of linalg.map has an argument for the init, but the op never counts
// as reading it, so its elements are not copied.
// EXPECT: @main -> ([4])
// KNOWN-FAILURE: memory
// SYMPTOM: memory in one-shot-bufferize: uninitialised data
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize)"} {
  func.func @main() -> tensor<1xi32> {
    %cst = arith.constant dense<4> : tensor<1xi32>
    %mapped = linalg.map outs(%cst : tensor<1xi32>)
      (%init: i32) {
        linalg.yield %init : i32
      }
    return %mapped : tensor<1xi32>
  }
}
