// A tensor in memory space 1 is passed to a function while the default memory
// space is turned off.
// EXPECT: @main -> (3)
// KNOWN-FAILURE: crash
// SYMPTOM: crash in one-shot-bufferize: mlir::MemRefType::get < mlir::bufferization::getMemRefTypeWithFullyDynamicLayout

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries must-infer-memory-space}"} {
  func.func private @second(%t: tensor<4xi32>) -> i32 {
    %c1 = arith.constant 1 : index
    %x = tensor.extract %t[%c1] : tensor<4xi32>
    return %x : i32
  }

  func.func @main() -> i32 {
    %a_val = arith.constant 3 : i32
    %a_mem = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xi32>
    %a = linalg.fill ins(%a_val : i32) outs(%a_mem : tensor<4xi32>) -> tensor<4xi32>
    %x = func.call @second(%a) : (tensor<4xi32>) -> i32
    return %x : i32
  }
}
