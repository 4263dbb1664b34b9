// foldToBufferToTensorPair assumes that any buffer can be cast to an unranked
// type, even one in another memory space.
// invalid-ir: one-shot-bufferize: 'memref.cast' op operand type _ and result type _ are cast incompatible
// EXPECT: @f1 -> ([[7]])
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in one-shot-bufferize: 'memref.cast' op operand type _ and result type _ are cast incompatible
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries use-encoding-for-memory-space})"} {
  func.func @f1() -> tensor<*xi32> {
    %cst = arith.constant dense<7> : tensor<1x1xi32, 2 : i64>
    %cast = tensor.cast %cst : tensor<1x1xi32, 2 : i64> to tensor<*xi32>
    return %cast : tensor<*xi32>
  }
}
