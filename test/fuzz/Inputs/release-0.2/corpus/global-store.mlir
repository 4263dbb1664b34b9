// wrong-result: one-shot-bufferize: wrong value; read by ml_program.global_store; with ml_program.global_store
// EXPECT: @f1 -> (), global @g0 = [[0, 0, 0], [0, 0, 0], [0, 0, 0]]
// KNOWN-FAILURE: memory
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize)"} {
  ml_program.global private mutable @g0(dense<false> : tensor<3x3xi1>) : tensor<3x3xi1>
  func.func @f1() {
    %cst = arith.constant dense<false> : tensor<3x3xi1>
    ml_program.global_store @g0 = %cst : tensor<3x3xi1>
    return
  }
}
