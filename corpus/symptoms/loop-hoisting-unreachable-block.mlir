// Another symptom of hoisting-unreachable-block, in buffer-loop-hoisting.
// EXPECT: @main -> ()
// KNOWN-FAILURE: crash
// SYMPTOM: crash in buffer-loop-hoisting: mlir::bufferization::hoistBuffersFromLoops
module attributes {bufsmith.pipeline = "builtin.module(func.func(buffer-loop-hoisting))"} {
  func.func @main() {
    %true = arith.constant true
    cf.br ^bb2
  ^bb1:  // no predecessors
    %alloc = memref.alloc() : memref<f32>
    cf.br ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    cf.cond_br %true, ^bb3, ^bb4
  ^bb3:  // pred: ^bb2
    cf.br ^bb5
  ^bb4:  // pred: ^bb2
    cf.br ^bb5
  ^bb5:  // 2 preds: ^bb3, ^bb4
    return
  }
}
