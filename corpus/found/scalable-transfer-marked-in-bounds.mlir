// isInBounds takes the least size of a scalable vector for its size.
// Reported as https://github.com/llvm/llvm-project/pull/213506
// UPSTREAM: https://github.com/llvm/llvm-project/pull/213506
// EXPECT: @main -> (), argument #0 = [5, 5, 5, 5, 5]
// KNOWN-FAILURE: memory
// SYMPTOM: memory in canonicalize: out of bounds
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main(%arg0: memref<5xi32>) attributes {bufsmith.inputs = [[dense<[14, 15, 16, 17, 18]> : tensor<5xi32>]]} {
    %cst = arith.constant dense<5> : vector<[5]xi32>
    %c0 = arith.constant 0 : index
    vector.transfer_write %cst, %arg0[%c0] : vector<[5]xi32>, memref<5xi32>
    return
  }
}
