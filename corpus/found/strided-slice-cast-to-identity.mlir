// castOrReallocMemRefValue takes the dynamic stride of an identity layout to
// allow any stride, and casts a slice that is not contiguous.
// Reported as https://github.com/llvm/llvm-project/issues/194679
// UPSTREAM: https://github.com/llvm/llvm-project/issues/194679
// EXPECT: @main -> ([[65.0], [65.0]])
// KNOWN-FAILURE: memory
// SYMPTOM: memory in one-shot-bufferize: buffer contradicts its type
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map})"} {
  func.func @main() -> tensor<2x?xf32> {
    %cst = arith.constant dense<[[6.500000e+01, 6.800000e+01], [6.500000e+01, 6.800000e+01]]> : tensor<2x2xf32>
    %c1 = arith.constant 1 : index
    %extracted_slice = tensor.extract_slice %cst[0, 0] [2, %c1] [%c1, 1] : tensor<2x2xf32> to tensor<2x?xf32>
    return %extracted_slice : tensor<2x?xf32>
  }
}
