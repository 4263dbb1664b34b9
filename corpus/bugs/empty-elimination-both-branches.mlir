// When both branches of an scf.if fill the same tensor.empty, elimination
// redirects only one of the uses, and the program ends with three buffers
// instead of one.
// EXPECT: @main -> ([9.0, 2.0, 2.0, 9.0])
// BUDGET: allocations=1 copies=0 peak-bytes=16
// KNOWN-FAILURE: allocations

module attributes {bufsmith.pipeline = "eliminate-empty-tensors,one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func private @choose(%c: i1, %dst: tensor<4xf32>) -> tensor<4xf32> {
    %one = arith.constant 1.0 : f32
    %two = arith.constant 2.0 : f32
    %e = tensor.empty() : tensor<2xf32>
    %p = scf.if %c -> (tensor<2xf32>) {
      %a = linalg.fill ins(%one : f32) outs(%e : tensor<2xf32>) -> tensor<2xf32>
      scf.yield %a : tensor<2xf32>
    } else {
      %b = linalg.fill ins(%two : f32) outs(%e : tensor<2xf32>) -> tensor<2xf32>
      scf.yield %b : tensor<2xf32>
    }
    %r = tensor.insert_slice %p into %dst[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
    return %r : tensor<4xf32>
  }
  func.func @main() -> tensor<4xf32> {
    %no = arith.constant false
    %nine = arith.constant 9.0 : f32
    %e = tensor.empty() : tensor<4xf32>
    %dst = linalg.fill ins(%nine : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
    %r = func.call @choose(%no, %dst) : (i1, tensor<4xf32>) -> tensor<4xf32>
    return %r : tensor<4xf32>
  }
}
