// hoist-static-allocs replaces the allocation of each return with the one
// out-parameter, even if both are live at once.
// EXPECT: @main -> ([15])
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in buffer-results-to-out-params: wrong value
module attributes {bufsmith.pipeline = "builtin.module(buffer-results-to-out-params{hoist-static-allocs})"} {
  func.func private @f1() -> memref<1xi32> {
    %c16_i32 = arith.constant 16 : i32
    %c15_i32 = arith.constant 15 : i32
    %true = arith.constant true
    %alloc = memref.alloc() : memref<1xi32>
    linalg.map outs(%alloc : memref<1xi32>)
      (%init: i32) {
        linalg.yield %c15_i32 : i32
      }
    %alloc_0 = memref.alloc() : memref<1xi32>
    linalg.map outs(%alloc_0 : memref<1xi32>)
      (%init: i32) {
        linalg.yield %c16_i32 : i32
      }
    cf.cond_br %true, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    return %alloc : memref<1xi32>
  ^bb2:  // pred: ^bb0
    return %alloc_0 : memref<1xi32>
  }
  func.func @main() -> memref<1xi32> {
    %0 = call @f1() : () -> memref<1xi32>
    return %0 : memref<1xi32>
  }
}
