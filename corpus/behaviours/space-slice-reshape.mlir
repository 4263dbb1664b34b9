// Slices, expand_shape and collapse_shape of a tensor in memory space 1 keep
// that space, and so does the copy that a write forces.
// EXPECT: @main -> (3, 8, 8, 3)
// BUDGET: allocations=3 copies=2 peak-bytes=56

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries must-infer-memory-space}"} {
  func.func @main() -> (i32, i32, i32, i32) {
    %eight = arith.constant 8 : i32
    %a_val = arith.constant 3 : i32
    %a_mem = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<6xi32>
    %a = linalg.fill ins(%a_val : i32) outs(%a_mem : tensor<6xi32>) -> tensor<6xi32>
    %grid = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] : tensor<6xi32> into tensor<2x3xi32>
    %part = tensor.extract_slice %grid[1, 1] [1, 2] [1, 1] : tensor<2x3xi32> to tensor<2xi32>
    %full = linalg.fill ins(%eight : i32) outs(%part : tensor<2xi32>) -> tensor<2xi32>
    %back = tensor.insert_slice %full into %grid[1, 1] [1, 2] [1, 1] : tensor<2xi32> into tensor<2x3xi32>
    %flat = tensor.collapse_shape %back [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %c4 = arith.constant 4 : index
    %c5 = arith.constant 5 : index
    %out0 = tensor.extract %flat[%c3] : tensor<6xi32>
    %out1 = tensor.extract %flat[%c4] : tensor<6xi32>
    %out2 = tensor.extract %flat[%c5] : tensor<6xi32>
    %out3 = tensor.extract %grid[%c1, %c2] : tensor<2x3xi32>
    return %out0, %out1, %out2, %out3 : i32, i32, i32, i32
  }
}
