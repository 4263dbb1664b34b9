// Another symptom of slice-fold-drops-wrong-dimension, in the pattern for
// tensor.insert_slice.
// EXPECT: @main -> ([[[9, 10], [11, 12]], [[13, 14], [15, 16]]])
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in canonicalize: 'tensor.cast' op operand type _ and result type _ are cast incompatible
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main(%arg0: tensor<?x?x2xi32>, %arg1: tensor<?x2xi32>) -> tensor<?x?x2xi32> attributes {bufsmith.inputs = [[dense<[[[9, 10], [11, 12]], [[13, 14], [15, 16]]]> : tensor<2x2x2xi32>, dense<[[13, 15]]> : tensor<1x2xi32>]]} {
    %c1 = arith.constant 1 : index
    %inserted_slice = tensor.insert_slice %arg1 into %arg0[1, 0, 0] [%c1, 2, 1] [1, 1, 1] : tensor<?x2xi32> into tensor<?x?x2xi32>
    return %inserted_slice : tensor<?x?x2xi32>
  }
}
