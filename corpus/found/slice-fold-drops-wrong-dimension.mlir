// When a size of a rank-reducing tensor slice folds to 1,
// inferCanonicalRankReducedResultType drops the first unit dimension, not the
// one that the op dropped.
// Reported as https://github.com/llvm/llvm-project/pull/178118
// UPSTREAM: https://github.com/llvm/llvm-project/pull/178118
// UPSTREAM: https://github.com/llvm/llvm-project/pull/217361
// EXPECT: @main -> ([[]])
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in canonicalize: wrong shape
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main(%arg0: tensor<?x1x?xf32>) -> tensor<?x?xf32> attributes {bufsmith.inputs = [[dense<[[[8.000000e+00, 9.000000e+00]], [[1.000000e+01, 1.100000e+01]]]> : tensor<2x1x2xf32>]]} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %extracted_slice = tensor.extract_slice %arg0[0, 0, 0] [%c1, %c0, 1] [%c1, 1, %c1] : tensor<?x1x?xf32> to tensor<?x?xf32>
    return %extracted_slice : tensor<?x?xf32>
  }
}
