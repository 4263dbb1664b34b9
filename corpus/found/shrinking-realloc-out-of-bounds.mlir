// The branch that grows the buffer is emitted even if the static sizes shrink,
// and its subview is then out of bounds.
// invalid-ir: expand-realloc: slice along dimension _ runs out-of-bounds: _ >= _
// EXPECT: @main -> ()
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in expand-realloc: slice along dimension _ runs out-of-bounds: _ >= _
module attributes {bufsmith.pipeline = "builtin.module(expand-realloc)"} {
  func.func @main() {
    %alloc = memref.alloc() : memref<2xi32>
    %0 = memref.realloc %alloc : memref<2xi32> to memref<1xi32>
    return
  }
}
