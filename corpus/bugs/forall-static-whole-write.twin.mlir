// Nothing goes wrong here: this twin of forall-static-whole-write adds a
// full-size slice that changes no value, and needs one buffer on every version.
// Reported as https://github.com/llvm/llvm-project/issues/133964
// EXPECT: @main -> ([[3.0, 3.0, 3.0, 3.0], [3.0, 3.0, 3.0, 3.0]])
// BUDGET: allocations=1 copies=0 peak-bytes=32

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func private @paint(%grid: tensor<2x4xf32>, %v: f32) -> tensor<2x4xf32> {
    %c2 = arith.constant 2 : index
    %r = scf.forall (%half) in (2) shared_outs(%all = %grid) -> (tensor<2x4xf32>) {
      %col = arith.muli %half, %c2 : index
      %band = tensor.extract_slice %all[0, %col] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
      %done = scf.forall (%only) in (1) shared_outs(%part = %band) -> (tensor<2x2xf32>) {
        %same = tensor.extract_slice %part[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> to tensor<2x2xf32>
        %w = linalg.fill ins(%v : f32) outs(%same : tensor<2x2xf32>) -> tensor<2x2xf32>
        scf.forall.in_parallel {
          tensor.parallel_insert_slice %w into %part[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x2xf32>
        }
      }
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %done into %all[0, %col] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
      }
    }
    return %r : tensor<2x4xf32>
  }
  func.func @main() -> tensor<2x4xf32> {
    %v = arith.constant 3.0 : f32
    %zero = arith.constant 0.0 : f32
    %e = tensor.empty() : tensor<2x4xf32>
    %grid = linalg.fill ins(%zero : f32) outs(%e : tensor<2x4xf32>) -> tensor<2x4xf32>
    %r = func.call @paint(%grid, %v) : (tensor<2x4xf32>, f32) -> tensor<2x4xf32>
    return %r : tensor<2x4xf32>
  }
}
