// The model of vector.mask uses the masked op without checking for an empty
// region, which is legal.
// crash: one-shot-bufferize: mlir::bufferization::BufferizationOptions::isOpAllowed
// EXPECT: @main -> ()
// KNOWN-FAILURE: crash
// SYMPTOM: crash in one-shot-bufferize: mlir::bufferization::BufferizationOptions::isOpAllowed
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize)"} {
  func.func @main() {
    %cst = arith.constant dense<25> : tensor<1x1xi32>
    %cst_0 = arith.constant dense<false> : vector<1x1xi1>
    %0 = vector.mask %cst_0 { vector.yield %cst : tensor<1x1xi32> } : vector<1x1xi1> -> tensor<1x1xi32>
    return
  }
}
