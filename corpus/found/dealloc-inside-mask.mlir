// The pass adds its ops to every block, even to the region of a vector.mask.
// Reported as https://github.com/llvm/llvm-project/issues/99662
// UPSTREAM: https://github.com/llvm/llvm-project/issues/99662
// EXPECT: @main -> (), argument #0 = [416]
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in ownership-based-buffer-deallocation: 'vector.mask' op expects only one operation to mask
module attributes {bufsmith.pipeline = "builtin.module(ownership-based-buffer-deallocation)"} {
  func.func @main(%arg0: memref<1xi32, strided<[?], offset: ?>>) attributes {bufsmith.inputs = [[dense<11> : tensor<1xi32>]]} {
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<[416, 15]> : vector<2xi32>
    %cst_0 = arith.constant dense<[true, false]> : vector<2xi1>
    vector.mask %cst_0 { vector.transfer_write %cst, %arg0[%c0] : vector<2xi32>, memref<1xi32, strided<[?], offset: ?>> } : vector<2xi1>
    return
  }
}
