// A function returns a tensor in memory space 1 while the default memory space
// is turned off; no call is involved.
// EXPECT: @main -> ([3, 3, 3, 3])
// KNOWN-FAILURE: crash
// SYMPTOM: crash in one-shot-bufferize: mlir::MemRefType::get < mlir::bufferization::getMemRefTypeWithFullyDynamicLayout

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries must-infer-memory-space}"} {
  func.func @main() -> tensor<4xi32> {
    %a_val = arith.constant 3 : i32
    %a_mem = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xi32>
    %a = linalg.fill ins(%a_val : i32) outs(%a_mem : tensor<4xi32>) -> tensor<4xi32>
    return %a : tensor<4xi32>
  }
}
