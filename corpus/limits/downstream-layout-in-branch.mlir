// With a downstream compiler's layouts, the branches of an scf.if yield buffers
// of different types.
// EXPECT: @f1 -> ()
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in bufsmith-downstream-bufferize: 'scf.if' op along control flow edge from Operation scf.yield to parent: successor operand type _ _ should match successor input type _ _
module attributes {bufsmith.pipeline = "builtin.module(bufsmith-downstream-bufferize)"} {
  func.func @f1(%arg0: tensor<4x4x4xi32, "interleaved">) attributes {bufsmith.inputs = [[dense<[[[7, 8, 9, 10], [11, 12, 13, 14], [15, 16, 17, 18], [19, 20, 21, 22]], [[23, 24, 25, 26], [27, 28, 29, 30], [31, 32, 33, 34], [35, 36, 37, 38]], [[39, 40, 41, 42], [43, 44, 45, 46], [47, 48, 49, 50], [51, 52, 53, 54]], [[55, 56, 57, 58], [59, 60, 61, 62], [63, 64, 65, 66], [67, 68, 69, 70]]]> : tensor<4x4x4xi32>]]} {
    %true = arith.constant true
    %0 = scf.if %true -> (tensor<4x4x4xi32, "interleaved">) {
      scf.yield %arg0 : tensor<4x4x4xi32, "interleaved">
    } else {
      %cst = arith.constant dense<[[[7, 8, 9, 10], [11, 12, 13, 14], [15, 16, 17, 18], [19, 20, 21, 22]], [[23, 24, 25, 26], [27, 28, 29, 30], [31, 32, 33, 34], [35, 36, 37, 38]], [[39, 40, 41, 42], [43, 44, 45, 46], [47, 48, 49, 50], [51, 52, 53, 54]], [[55, 56, 57, 58], [59, 60, 61, 62], [63, 64, 65, 66], [67, 68, 69, 70]]]> : tensor<4x4x4xi32, "interleaved">
      scf.yield %cst : tensor<4x4x4xi32, "interleaved">
    }
    return
  }
}
