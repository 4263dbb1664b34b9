// Only bufferizable ops can have repetitive regions, so the bodies of
// affine.for, affine.parallel and scf.parallel are analysed as if they ran
// once.
// EXPECT: @main -> (), argument #1 = [61, 61]
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in one-shot-bufferize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})"} {
  func.func @main(%arg0: tensor<2x2xi32>, %arg1: memref<2xi32>) attributes {bufsmith.inputs = [[dense<[[-3, -2], [-4, -3]]> : tensor<2x2xi32>, dense<[26, 27]> : tensor<2xi32>]]} {
    %c0 = arith.constant 0 : index
    %c64_i32 = arith.constant 64 : i32
    affine.for %arg2 = 0 to 2 {
      %extracted = tensor.extract %arg0[%c0, %c0] : tensor<2x2xi32>
      %0 = arith.addi %extracted, %c64_i32 : i32
      %1 = linalg.fill ins(%0 : i32) outs(%arg0 : tensor<2x2xi32>) -> tensor<2x2xi32>
      %extracted_0 = tensor.extract %1[%arg2, %c0] : tensor<2x2xi32>
      affine.store %extracted_0, %arg1[%arg2] : memref<2xi32>
    }
    return
  }
}
