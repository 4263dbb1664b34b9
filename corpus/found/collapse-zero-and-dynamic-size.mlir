// computeCollapsedType makes 0 times a dynamic size a static 0, while the
// verifier wants it dynamic.
// EXPECT: @main -> ()
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in one-shot-bufferize: 'memref.collapse_shape' op collapsed dim (_) must be dynamic if and only if reassociation group is dynamic
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize)"} {
  func.func @main(%arg0: tensor<0x?xi32>) attributes {bufsmith.inputs = [[dense<> : tensor<0x1xi32>]]} {
    %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<0x?xi32> into tensor<?xi32>
    return
  }
}
