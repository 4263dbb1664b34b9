// Another symptom of empty-slice-out-of-bounds: SubViewOpMemRefCastFolder makes
// the size of 0 static.
// EXPECT: @main -> (), argument #1 = []
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in canonicalize: offset _ is out-of-bounds: _ >= _
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main(%arg0: index, %arg1: memref<?x2xi64, strided<[?, ?], offset: ?>>) attributes {bufsmith.inputs = [[0 : index, dense<> : tensor<0x2xi64>]]} {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %alloc = memref.alloc(%c0) : memref<?x2xi64>
    %subview = memref.subview %alloc[%c0, %c0] [%arg0, 2] [1, %c1] : memref<?x2xi64> to memref<?x2xi64, strided<[2, ?], offset: ?>>
    memref.copy %arg1, %subview : memref<?x2xi64, strided<[?, ?], offset: ?>> to memref<?x2xi64, strided<[2, ?], offset: ?>>
    return
  }
}
