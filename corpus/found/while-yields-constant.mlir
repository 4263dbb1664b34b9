// With allow-return-allocs-from-loops, scf.while copies foreign buffers at
// scf.condition but not at scf.yield, so the next trip writes to a constant.
// EXPECT: @main -> ()
// KNOWN-FAILURE: memory
// SYMPTOM: memory in one-shot-bufferize: write to read-only memory
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{allow-return-allocs-from-loops})"} {
  func.func @main() {
    %cst = arith.constant dense<1.700000e+01> : tensor<1xf32>
    %cst_0 = arith.constant 6.700000e+01 : f32
    %c3 = arith.constant 3 : index
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = scf.while (%arg0 = %cst, %arg1 = %c0) : (tensor<1xf32>, index) -> index {
      %1 = linalg.fill ins(%cst_0 : f32) outs(%arg0 : tensor<1xf32>) -> tensor<1xf32>
      %2 = arith.cmpi ult, %arg1, %c3 : index
      scf.condition(%2) %arg1 : index
    } do {
    ^bb0(%arg0: index):
      %1 = arith.addi %arg0, %c1 : index
      scf.yield %cst, %1 : tensor<1xf32>, index
    }
    return
  }
}
