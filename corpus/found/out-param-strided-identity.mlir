// A layout such as strided<[1]> passes for the identity, so the caller
// allocates without it and adds no cast.
// EXPECT: @main -> (), argument #0 = [10.0]
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in buffer-results-to-out-params: 'func.call' op operand type mismatch: expected operand type _, but provided _ for operand number _
module attributes {bufsmith.pipeline = "builtin.module(buffer-results-to-out-params)"} {
  func.func private @f1(%arg0: memref<1xf32, strided<[1]>>) -> memref<1xf32, strided<[1]>> {
    return %arg0 : memref<1xf32, strided<[1]>>
  }
  func.func @main(%arg0: memref<1xf32, strided<[1]>>) attributes {bufsmith.inputs = [[dense<1.000000e+01> : tensor<1xf32>]]} {
    %0 = call @f1(%arg0) : (memref<1xf32, strided<[1]>>) -> memref<1xf32, strided<[1]>>
    return
  }
}
