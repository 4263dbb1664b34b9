// Bufferization takes every global for a tensor.
module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  ml_program.global private mutable @counter(1 : i32) : i32
  func.func @read() -> i32 {
    %value = ml_program.global_load @counter : i32
    return %value : i32
  }
}
