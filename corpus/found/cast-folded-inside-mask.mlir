// FoldTensorCastProducerOp puts a tensor.cast beside a masked op, inside the
// vector.mask.
// EXPECT: @f1 -> ([13.0])
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in canonicalize: 'vector.mask' op expects only one operation to mask
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @f1() -> tensor<?xf32> {
    %cst = arith.constant dense<1.300000e+01> : tensor<1xf32>
    %cst_0 = arith.constant dense<1.700000e+01> : vector<1xf32>
    %c0 = arith.constant 0 : index
    %cst_1 = arith.constant dense<false> : vector<1xi1>
    %cast = tensor.cast %cst : tensor<1xf32> to tensor<?xf32>
    %0 = vector.mask %cst_1 { vector.transfer_write %cst_0, %cast[%c0] : vector<1xf32>, tensor<?xf32> } : vector<1xi1> -> tensor<?xf32>
    return %0 : tensor<?xf32>
  }
}
