// Another symptom of dealloc-if-result-freed-early, for a call that gains
// ownership results.
// EXPECT: @main -> ([[14.0]]), argument #0 = [[14.0]], argument #1 = [[13.0]]
// KNOWN-FAILURE: invalid-ir flaky
// SYMPTOM: invalid-ir in ownership-based-buffer-deallocation: operation's operand is unlinked
module attributes {bufsmith.pipeline = "builtin.module(ownership-based-buffer-deallocation{private-function-dynamic-ownership=true})"} {
  func.func private @f1(%arg0: memref<1x1xf32>) -> (memref<1x1xf32>, memref<1x1xf32>) {
    return %arg0, %arg0 : memref<1x1xf32>, memref<1x1xf32>
  }
  func.func @main(%arg0: memref<1x1xf32>, %arg1: memref<1x1xf32>) -> memref<1x1xf32> attributes {bufsmith.inputs = [[dense<1.400000e+01> : tensor<1x1xf32>, dense<1.300000e+01> : tensor<1x1xf32>]]} {
    %true = arith.constant true
    %0:2 = call @f1(%arg1) : (memref<1x1xf32>) -> (memref<1x1xf32>, memref<1x1xf32>)
    cf.cond_br %true, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    return %arg0 : memref<1x1xf32>
  ^bb2:  // pred: ^bb0
    return %0#0 : memref<1x1xf32>
  }
}
