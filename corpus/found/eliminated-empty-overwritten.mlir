// A tensor.empty is replaced with a to_tensor of the destination buffer. A
// tensor that lives there is then overwritten by the materialization, which
// the analysis does not count as a write to it.
// EXPECT: @main -> ([[[13]]]), argument #0 = [[[14]]]
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in one-shot-bufferize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(eliminate-empty-tensors,one-shot-bufferize)"} {
  func.func @main(%arg0: memref<1x1x1xi32>) -> tensor<1x1x1xi32> attributes {bufsmith.inputs = [[dense<13> : tensor<1x1x1xi32>]]} {
    %c14_i32 = arith.constant 14 : i32
    %c13_i32 = arith.constant 13 : i32
    %0 = tensor.empty() : tensor<1x1x1xi32>
    %1 = linalg.fill ins(%c13_i32 : i32) outs(%0 : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
    %2 = linalg.fill ins(%c14_i32 : i32) outs(%1 : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
    bufferization.materialize_in_destination %2 in restrict writable %arg0 : (tensor<1x1x1xi32>, memref<1x1x1xi32>) -> ()
    return %1 : tensor<1x1x1xi32>
  }
}
