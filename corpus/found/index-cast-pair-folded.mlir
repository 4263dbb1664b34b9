// IndexCastOfIndexCast removes a cast to a narrower type and back, which
// truncates.
// EXPECT: @main -> (-1)
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in canonicalize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main() -> index {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %generated = tensor.generate  {
    ^bb0(%arg0: index, %arg1: index):
      %1 = arith.index_cast %arg1 : index to i1
      tensor.yield %1 : i1
    } : tensor<2x2xi1>
    %0 = arith.index_cast %generated : tensor<2x2xi1> to tensor<2x2xindex>
    %extracted = tensor.extract %0[%c0, %c1] : tensor<2x2xindex>
    return %extracted : index
  }
}
