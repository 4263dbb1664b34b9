// Another symptom of dealloc-if-result-freed-early, which depends on the heap.
// EXPECT: @main -> (4)
// KNOWN-FAILURE: crash flaky
// SYMPTOM: crash in ownership-based-buffer-deallocation: mlir::bufferization::DeallocationState::getMemrefsToRetain
module attributes {bufsmith.pipeline = "builtin.module(ownership-based-buffer-deallocation)"} {
  func.func @main() -> i32 {
    %true = arith.constant true
    %c4_i32 = arith.constant 4 : i32
    %c5_i32 = arith.constant 5 : i32
    %0 = scf.if %true -> (i32) {
      scf.yield %c4_i32 : i32
    } else {
      scf.yield %c5_i32 : i32
    }
    cf.br ^bb1
  ^bb1:  // pred: ^bb0
    return %0 : i32
  }
}
