// Another symptom of return-cast-static-shape-dropped: the caller copies the
// result.
// EXPECT: @main -> ()
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in one-shot-bufferize: 'memref.alloc' op incorrect number of dynamic sizes, has _, expected _
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})"} {
  func.func private @f1(%arg0: tensor<1x1x1xindex>) -> tensor<?x?x?xindex> {
    %cast = tensor.cast %arg0 : tensor<1x1x1xindex> to tensor<?x?x?xindex>
    return %cast : tensor<?x?x?xindex>
  }
  func.func @main() {
    %cst = arith.constant dense<12> : tensor<1x1x1xindex>
    %c0 = arith.constant 0 : index
    %0 = call @f1(%cst) : (tensor<1x1x1xindex>) -> tensor<?x?x?xindex>
    %inserted = tensor.insert %c0 into %0[%c0, %c0, %c0] : tensor<?x?x?xindex>
    return
  }
}
