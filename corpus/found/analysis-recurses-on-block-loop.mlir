// defaultResultBufferizesToMemoryWrite calls itself without end when an alias
// of a value comes back to it round a cf loop.
// EXPECT: @main -> ()
// KNOWN-FAILURE: crash
// SYMPTOM: crash in one-shot-bufferize: endless recursion
// SYMPTOM: crash in one-shot-bufferize: mlir::MutableOperandRange::MutableOperandRange < mlir::bufferization::detail::getCallerOpOperands
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize)"} {
  func.func @main(%arg0: tensor<?x?xi1>) attributes {bufsmith.inputs = [[dense<[[false, false, false, false], [true, true, true, true], [false, false, false, false], [true, true, true, true]]> : tensor<4x4xi1>]]} {
    %false = arith.constant false
    scf.execute_region {
      cf.br ^bb1(%arg0 : tensor<?x?xi1>)
    ^bb1(%0: tensor<?x?xi1>):  // 2 preds: ^bb0, ^bb2
      cf.cond_br %false, ^bb2, ^bb3
    ^bb2:  // pred: ^bb1
      %cast = tensor.cast %0 : tensor<?x?xi1> to tensor<?x?xi1>
      cf.br ^bb1(%cast : tensor<?x?xi1>)
    ^bb3:  // pred: ^bb1
      scf.yield
    }
    return
  }
}
