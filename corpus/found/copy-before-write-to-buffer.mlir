// copy-before-write always leaves to_buffer in place, even without read_only,
// so a store goes to a constant.
// EXPECT: @main -> ()
// KNOWN-FAILURE: memory
// SYMPTOM: memory in one-shot-bufferize: write to read-only memory
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{copy-before-write})"} {
  func.func @main() {
    %cst = arith.constant dense<1.000000e+01> : tensor<1xf32>
    %cst_0 = arith.constant 9.000000e+00 : f32
    %c0 = arith.constant 0 : index
    %0 = bufferization.to_buffer %cst : tensor<1xf32> to memref<1xf32, strided<[?], offset: ?>>
    memref.store %cst_0, %0[%c0] : memref<1xf32, strided<[?], offset: ?>>
    return
  }
}
