// The pipeline is at fault, not MLIR: it deallocates while a function still
// returns a tensor. `check` reports the use after free; `fuzz` must never make
// up such a pipeline.
// Reported as https://github.com/llvm/llvm-project/issues/92056
// EXPECT: @pair -> ([0, 0])
// EXPECT: @pair -> ([5, 5])
// EXPECT: @pair -> ([1, 1])
// EXPECT: @main -> (8)
// KNOWN-FAILURE: memory
// SYMPTOM: memory in ownership-based-buffer-deallocation: use after free

module attributes {bufsmith.pipeline = "one-shot-bufferize,buffer-deallocation-pipeline,one-shot-bufferize{bufferize-function-boundaries copy-before-write}"} {
  func.func @pair(%x: i32, %y: i32) -> tensor<2xi32>
      attributes {bufsmith.inputs = [[0 : i32, 0 : i32], [5 : i32, 5 : i32], [1 : i32, 1 : i32]]} {
    %t = tensor.from_elements %x, %y : tensor<2xi32>
    return %t : tensor<2xi32>
  }
  func.func @main() -> i32 {
    %c1 = arith.constant 1 : index
    %x = arith.constant 7 : i32
    %y = arith.constant 8 : i32
    %t = call @pair(%x, %y) : (i32, i32) -> tensor<2xi32>
    %e = tensor.extract %t[%c1] : tensor<2xi32>
    return %e : i32
  }
}
