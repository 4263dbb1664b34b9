// Filling a dynamically sized shared output of an inner scf.forall directly
// costs one more buffer than the twin, which fills a full-size slice of it.
// Reported as https://github.com/llvm/llvm-project/issues/133964
// EXPECT: @main -> ([[3.0, 3.0, 3.0, 3.0], [3.0, 3.0, 3.0, 3.0]])
// BUDGET: allocations=1 copies=0 peak-bytes=32

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func private @paint(%grid: tensor<?x4xf32>, %rows: index, %v: f32) -> tensor<?x4xf32> {
    %c2 = arith.constant 2 : index
    %r = scf.forall (%half) in (2) shared_outs(%all = %grid) -> (tensor<?x4xf32>) {
      %col = arith.muli %half, %c2 : index
      %band = tensor.extract_slice %all[0, %col] [%rows, 2] [1, 1] : tensor<?x4xf32> to tensor<?x2xf32>
      %done = scf.forall (%only) in (1) shared_outs(%part = %band) -> (tensor<?x2xf32>) {
        %w = linalg.fill ins(%v : f32) outs(%part : tensor<?x2xf32>) -> tensor<?x2xf32>
        scf.forall.in_parallel {
          tensor.parallel_insert_slice %w into %part[0, 0] [%rows, 2] [1, 1] : tensor<?x2xf32> into tensor<?x2xf32>
        }
      }
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %done into %all[0, %col] [%rows, 2] [1, 1] : tensor<?x2xf32> into tensor<?x4xf32>
      }
    }
    return %r : tensor<?x4xf32>
  }
  func.func @main() -> tensor<?x4xf32> {
    %rows = arith.constant 2 : index
    %v = arith.constant 3.0 : f32
    %zero = arith.constant 0.0 : f32
    %e = tensor.empty(%rows) : tensor<?x4xf32>
    %grid = linalg.fill ins(%zero : f32) outs(%e : tensor<?x4xf32>) -> tensor<?x4xf32>
    %r = func.call @paint(%grid, %rows, %v) : (tensor<?x4xf32>, index, f32) -> tensor<?x4xf32>
    return %r : tensor<?x4xf32>
  }
}
