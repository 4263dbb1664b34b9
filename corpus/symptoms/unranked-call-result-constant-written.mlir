// Another symptom of call-result-constant-written, through an unranked result.
// EXPECT: @main -> ()
// KNOWN-FAILURE: memory
// SYMPTOM: memory in one-shot-bufferize: write to read-only memory
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})"} {
  func.func private @f1() -> tensor<*xindex> {
    %cst = arith.constant dense<14> : tensor<1xindex>
    %cast = tensor.cast %cst : tensor<1xindex> to tensor<*xindex>
    return %cast : tensor<*xindex>
  }
  func.func @main() {
    %c0 = arith.constant 0 : index
    %0 = call @f1() : () -> tensor<*xindex>
    %cast = tensor.cast %0 : tensor<*xindex> to tensor<1xindex>
    %1 = linalg.fill ins(%c0 : index) outs(%cast : tensor<1xindex>) -> tensor<1xindex>
    return
  }
}
