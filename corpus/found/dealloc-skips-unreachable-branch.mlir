// A block gains ownership arguments, but the walk never reaches an unreachable
// predecessor to pass them.
// EXPECT: @main -> (), argument #0 = [11.0, 12.0], argument #1 = [2.0, 3.0, 4.0]
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in ownership-based-buffer-deallocation: branch has _ operands for successor _, but target block has _
module attributes {bufsmith.pipeline = "builtin.module(ownership-based-buffer-deallocation)"} {
  func.func @main(%arg0: memref<?xf32, strided<[?], offset: ?>>, %arg1: memref<?xf32, strided<[?], offset: ?>>) attributes {bufsmith.inputs = [[dense<[1.100000e+01, 1.200000e+01]> : tensor<2xf32>, dense<[2.000000e+00, 3.000000e+00, 4.000000e+00]> : tensor<3xf32>]]} {
    cf.br ^bb2(%arg1 : memref<?xf32, strided<[?], offset: ?>>)
  ^bb1:  // no predecessors
    cf.br ^bb2(%arg0 : memref<?xf32, strided<[?], offset: ?>>)
  ^bb2(%0: memref<?xf32, strided<[?], offset: ?>>):  // 2 preds: ^bb0, ^bb1
    return
  }
}
