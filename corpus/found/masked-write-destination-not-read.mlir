// A full-size vector.transfer_write with a mask operand does not count as
// reading its destination, so the masked-off elements are not copied.
// EXPECT: @main -> ([9])
// KNOWN-FAILURE: memory
// SYMPTOM: memory in one-shot-bufferize: uninitialised data
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize)"} {
  func.func @main() -> tensor<1xi32> {
    %cst = arith.constant dense<9> : tensor<1xi32>
    %cst_0 = arith.constant dense<false> : vector<1xi1>
    %cst_1 = arith.constant dense<13> : vector<1xi32>
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_write %cst_1, %cst[%c0], %cst_0 : vector<1xi32>, tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}
