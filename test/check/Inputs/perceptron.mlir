// A two-layer perceptron at a real size.
!matrix = tensor<256x256xf32>
!row = tensor<256xf32>

func.func private @layer(%x: !matrix, %weights: !matrix, %bias: !row) -> !matrix {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !matrix
  %start = linalg.broadcast ins(%bias : !row) outs(%empty : !matrix) dimensions = [0]
  %sum = linalg.matmul ins(%x, %weights : !matrix, !matrix) outs(%start : !matrix) -> !matrix
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !matrix) -> !matrix
  %active = linalg.max ins(%sum, %zeros : !matrix, !matrix) outs(%sum : !matrix) -> !matrix
  return %active : !matrix
}

func.func @perceptron(%x: !matrix, %w1: !matrix, %b1: !row, %w2: !matrix, %b2: !row) -> !matrix {
  %hidden = call @layer(%x, %w1, %b1) : (!matrix, !matrix, !row) -> !matrix
  %out = call @layer(%hidden, %w2, %b2) : (!matrix, !matrix, !row) -> !matrix
  return %out : !matrix
}
