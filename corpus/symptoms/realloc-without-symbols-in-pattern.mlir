// Another symptom of space-return: a pattern calls castOrReallocMemRefValue
// too.
// EXPECT: @main -> ([[[7]]])
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in canonicalize: 'memref.alloc' op symbol operand count does not equal memref symbol count: expected _, got _
module attributes {bufsmith.pipeline = "builtin.module(bufsmith-downstream-bufferize,canonicalize)"} {
  func.func @main() -> tensor<?x1x?xi32, "column-major"> {
    %cst = arith.constant dense<7> : tensor<1x1x1xi32, "column-major">
    %cast = tensor.cast %cst : tensor<1x1x1xi32, "column-major"> to tensor<?x1x?xi32, "column-major">
    return %cast : tensor<?x1x?xi32, "column-major">
  }
}
