// Another symptom of dealloc-if-result-freed-early, which does not depend on
// the heap.
// EXPECT: @main -> ([19]), argument #0 = [15]
// KNOWN-FAILURE: memory
// SYMPTOM: memory in ownership-based-buffer-deallocation: use after free
module attributes {bufsmith.pipeline = "builtin.module(ownership-based-buffer-deallocation)"} {
  func.func @main(%arg0: memref<1xi32>) -> memref<1xi32> attributes {bufsmith.inputs = [[dense<15> : tensor<1xi32>]]} {
    %true = arith.constant true
    %c19_i32 = arith.constant 19 : i32
    %c26_i32 = arith.constant 26 : i32
    %0:3 = scf.if %true -> (memref<1xi32>, memref<1xi32>, i32) {
      %alloc = memref.alloc() : memref<1xi32>
      linalg.map outs(%alloc : memref<1xi32>)
        (%init: i32) {
          linalg.yield %c19_i32 : i32
        }
      scf.yield %alloc, %arg0, %c19_i32 : memref<1xi32>, memref<1xi32>, i32
    } else {
      scf.yield %arg0, %arg0, %c26_i32 : memref<1xi32>, memref<1xi32>, i32
    }
    cf.br ^bb1
  ^bb1:  // pred: ^bb0
    return %0#0 : memref<1xi32>
  }
}
