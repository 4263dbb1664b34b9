// The global becomes a memref.global of dynamic size.
module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  ml_program.global private mutable @table(dense<1> : tensor<3xi32>) : tensor<?xi32>
  func.func @read() -> tensor<?xi32> {
    %value = ml_program.global_load @table : tensor<?xi32>
    return %value : tensor<?xi32>
  }
}
